import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";

export const WINDOWS = process.platform === "win32";

export function isProgram(path: string): boolean {
  try {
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

export function run(program: string, args: string[], signal?: AbortSignal): Promise<unknown> {
  return promisify(execFile)(program, args, { cwd: homedir(), signal, maxBuffer: 2 ** 26 });
}
