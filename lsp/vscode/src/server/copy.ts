// The copy of Botsmith that the .vsix carries, and its place in the extension's own storage.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ExtensionContext } from "vscode";
import { isProgram, onPath, run, WINDOWS } from "./programs";
import { downloadUv } from "./uv";

// Started from Finder, VS Code may see only the system's old python3 under the plain name.
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
// One for which Botsmith's libraries have wheels.
const SUITABLE = `import sys, sysconfig, ensurepip, venv
assert (3, 11) <= sys.version_info < (3, 15)
assert sysconfig.get_platform() not in ("win32", "win-arm64")`;
// Too old, and without developer tools it opens a window that offers to install them.
const APPLE_PYTHON = process.platform === "darwin" ? "/usr/bin/python3" : "";
const OWN_PYTHON = WINDOWS ? "cpython-3.14-windows-x86_64-none" : "cpython-3.14";
const OWN_PYTHON_FOLDER = "python";
const FINISHED = "finished";
const WITH_OCR = "-ocr-";

async function findPython(): Promise<string | undefined> {
  for (const python of PYTHONS.flatMap(onPath).filter((each) => each !== APPLE_PYTHON)) {
    try {
      await run(python, ["-I", "-c", SUITABLE]);
      return python;
    } catch {
      // Too old, or a stand-in that only opens an app store.
    }
  }
  return undefined;
}

function script(environment: string, name: string): string {
  return WINDOWS ? join(environment, "Scripts", `${name}.exe`) : join(environment, "bin", name);
}

export class PrivateCopy {
  private readonly storage: string;
  private readonly wheel: string;
  /** Begins the folder's name, so that a newer extension never runs an older server. */
  private readonly prefix: string;

  constructor(context: ExtensionContext) {
    const dist = context.asAbsolutePath("dist");
    this.storage = context.globalStorageUri.fsPath;
    this.wheel = join(dist, readdirSync(dist).find((name) => name.endsWith(".whl")) ?? "");
    this.prefix = createHash("sha256").update(readFileSync(this.wheel)).digest("hex").slice(0, 8);
  }

  find(): string | undefined {
    const folder = this.names()
      .filter((name) => name.startsWith(this.prefix))
      .sort((one, other) => Number(other.includes(WITH_OCR)) - Number(one.includes(WITH_OCR)))
      .map((name) => join(this.storage, name))
      // An environment dies with the Python that it was made from.
      .find((each) => existsSync(join(each, FINISHED)) && isProgram(script(each, "python")));
    return folder && script(folder, "botsmith-lsp");
  }

  get hadOcr(): boolean {
    const isFinished = (name: string) => existsSync(join(this.storage, name, FINISHED));
    return this.names().some((name) => name.includes(WITH_OCR) && isFinished(name));
  }

  /** Each attempt has its own folder, so it spoils neither another window's nor a running copy. */
  async install(signal: AbortSignal, withOcr: boolean): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const folder = await mkdtemp(join(this.storage, this.prefix + (withOcr ? WITH_OCR : "-")));
    const wanted = withOcr ? `${this.wheel}[ocr]` : this.wheel;
    try {
      const python = await findPython();
      await (python
        ? this.withPip(python, folder, wanted, signal)
        : this.withUv(folder, wanted, signal));
      await writeFile(join(folder, FINISHED), "");
    } catch (error) {
      await discard(folder);
      throw error;
    }
    const isOutdated = (name: string) =>
      !name.startsWith(this.prefix) && name !== OWN_PYTHON_FOLDER;
    const outdated = this.names().filter(isOutdated);
    await Promise.all(outdated.map((name) => discard(join(this.storage, name))));
  }

  private names(): string[] {
    return existsSync(this.storage) ? readdirSync(this.storage) : [];
  }

  /** The user's own pip knows their company's index and certificates. */
  private async withPip(
    python: string,
    folder: string,
    wanted: string,
    signal: AbortSignal,
  ): Promise<void> {
    await run(python, ["-I", "-m", "venv", folder], signal);
    const pip = ["-I", "-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
    await run(script(folder, "python"), [...pip, "--only-binary=:all:", wanted], signal);
  }

  private async withUv(folder: string, wanted: string, signal: AbortSignal): Promise<void> {
    const scratch = await mkdtemp(`${folder}-uv-`);
    try {
      const program = await downloadUv(scratch, signal);
      const uv = (...args: string[]) =>
        run(program, [...args, "--system-certs", "--cache-dir", join(scratch, "cache")], signal, {
          UV_PYTHON_INSTALL_DIR: join(this.storage, OWN_PYTHON_FOLDER),
        });
      await uv("venv", "--no-project", "--managed-python", "--python", OWN_PYTHON, folder);
      const into = ["--python", script(folder, "python"), "--compile-bytecode"];
      await uv("pip", "install", ...into, "--only-binary=:all:", wanted);
    } finally {
      await discard(scratch);
    }
  }
}

/** Windows refuses while another window runs the copy. It is then left for the next upgrade. */
function discard(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}
