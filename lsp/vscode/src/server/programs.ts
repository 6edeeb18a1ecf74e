import { execFile } from "node:child_process";
import { accessSync, constants, lstatSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";

export const WINDOWS = process.platform === "win32";

export function isProgram(path: string): boolean {
  try {
    // Python from the Store or from python.org's manager is an alias, on which `stat` throws.
    if (WINDOWS) return !lstatSync(path).isDirectory();
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Every program of this name on PATH. Relative entries could point into a workspace. */
export function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)).filter(isProgram);
}

export function run(
  program: string,
  args: string[],
  signal?: AbortSignal,
  variables: NodeJS.ProcessEnv = {},
): Promise<unknown> {
  const place = { cwd: homedir(), env: { ...process.env, ...variables }, windowsHide: true };
  return promisify(execFile)(program, args, { ...place, signal, maxBuffer: 2 ** 26 });
}
