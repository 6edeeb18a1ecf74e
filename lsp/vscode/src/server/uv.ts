// uv, which fetches a Python for a user who has none. It comes as its makers' own wheel.
import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { inflateRawSync } from "node:zlib";
import { WINDOWS } from "./programs";

/** From uv.json, with the addresses that package.mjs looked up. */
declare const UV_WHEELS: Record<string, { url: string; sha256: string }>;

// Windows on Arm runs the x64 build, and Botsmith's libraries have no other.
const SYSTEM = WINDOWS ? "win32" : `${process.platform}-${process.arch}`;
const NAME = WINDOWS ? "uv.exe" : "uv";

/** Put uv into `folder`, and return its path. Nothing is kept unless the digest is right. */
export async function downloadUv(folder: string, signal: AbortSignal): Promise<string> {
  const pinned = UV_WHEELS[SYSTEM];
  if (!pinned) throw new Error(`There is no uv for ${SYSTEM}. Install Python 3.11 to 3.14.`);
  const mirror = process.env.BOTSMITH_UV_MIRROR?.replace(/\/+$/, "");
  const url = mirror ? `${mirror}/${posix.basename(pinned.url)}` : pinned.url;
  const reply = await fetch(url, { signal }).catch((error) => {
    throw new Error(`uv could not be downloaded: ${error.cause?.message ?? error.message}`);
  });
  if (!reply.ok) throw new Error(`uv could not be downloaded: the server says ${reply.status}.`);
  const wheel = Buffer.from(await reply.arrayBuffer());
  if (createHash("sha256").update(wheel).digest("hex") !== pinned.sha256) {
    throw new Error("The download of uv is not the one that was expected, so it was not run.");
  }
  const path = join(folder, NAME);
  await writeFile(path, unzipped(wheel, `.data/scripts/${NAME}`), { mode: 0o755 });
  return path;
}

/** The file whose name ends so. The zip's every byte is known, so its index need not be read. */
function unzipped(zip: Buffer, ending: string): Buffer {
  for (let at = zip.indexOf("PK\x03\x04"); at >= 0; at = zip.indexOf("PK\x03\x04", at + 1)) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    if (zip.toString("latin1", at + 30, nameEnd).endsWith(ending)) {
      return inflateRawSync(zip.subarray(nameEnd + zip.readUInt16LE(at + 28)));
    }
  }
  throw new Error(`The download of uv has no ${ending}.`);
}
