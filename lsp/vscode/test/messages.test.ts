import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { typedSources } from "../src/messages";

test("pasted links lose what stood between them", () => {
  const [a, b] = ["https://a.test/1,2", "http://b.test/?to=https://c.test"];
  for (const between of [" ", ", ", ",", "; ", " , "]) {
    deepEqual(typedSources(`${a}${between}${b}`), [a, b]);
  }
  deepEqual(typedSources(` ${a}, `), [a]);
});

test("a path keeps its commas and spaces", () => {
  deepEqual(typedSources("/home/me/Prices, 2027.pdf"), ["/home/me/Prices, 2027.pdf"]);
  deepEqual(typedSources(" "), []);
});
