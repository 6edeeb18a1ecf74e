import assert from "node:assert/strict";
import { test } from "node:test";
import { isChosen } from "../src/chosen";

test("a request made from an earlier listing still chooses its questions", () => {
  const request = { include: [{ id: "desk" }], exclude: [{ id: "2", parent: { id: "desk" } }] };

  assert.equal(isChosen(request, "desk", "1"), true);
  assert.equal(isChosen(request, "desk", "2"), false);
  assert.equal(isChosen(request, "twin", "1"), false);
});

test("a question is not taken for another bot's, and no list means all", () => {
  const include = [{ id: "1", parent: { id: "desk" } }];

  assert.equal(isChosen({ include, exclude: [] }, "twin", "1"), false);
  assert.equal(isChosen({ include: undefined, exclude: undefined }, "twin", "1"), true);
});
