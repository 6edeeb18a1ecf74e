// Builds the .vsix: `npm run package`, or `npm run package -- FILE` to name it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { parse } from "yaml";

const repository = resolve("../..");
const packagePath = resolve(process.argv[2] ?? join(repository, "dist", "botsmith.vsix"));

/** What the panel shows while the server starts. */
function opening() {
  const template = parse(readFileSync(join(repository, "copier.yml"), "utf8"));
  const notes = [template._greeting, template._greeting_claude];
  return { notes, question: template.job.help, help: `For example: ${template.job.placeholder}` };
}

function pip(command, ...args) {
  const python = process.platform === "win32" ? "py" : "python3";
  const options = { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" };
  return execFileSync(python, ["-m", "pip", command, "--quiet", "--no-deps", ...args], options);
}

/** Where pip finds each wheel that uv.json pins. */
function uvWheels(scratch) {
  const { version, wheels } = JSON.parse(readFileSync("uv.json", "utf8"));
  for (const [system, { platform, sha256 }] of Object.entries(wheels)) {
    const only = ["--dry-run", "--report=-", "--only-binary=:all:", `--target=${scratch}`];
    const report = pip("install", ...only, `--platform=${platform}`, `uv==${version}`);
    const { url, archive_info } = JSON.parse(report).install[0].download_info;
    if (archive_info.hashes.sha256 !== sha256) throw new Error(`${url} is not what uv.json pins.`);
    wheels[system] = { url, sha256 };
  }
  return wheels;
}

const cwd = mkdtempSync(join(tmpdir(), "botsmith-vsix-"));
try {
  const common = { bundle: true, minify: true, outdir: join(cwd, "dist") };
  await build({
    ...common,
    entryPoints: ["src/extension.ts"],
    platform: "node",
    target: "node20",
    external: ["vscode"],
    define: { OPENING: JSON.stringify(opening()), UV_WHEELS: JSON.stringify(uvWheels(cwd)) },
  });
  await build({ ...common, entryPoints: ["src/page/page.ts", "src/page/page.css"] });
  pip("wheel", "--wheel-dir", common.outdir, repository);
  for (const name of ["package.json", "README.md", "media"]) {
    cpSync(name, join(cwd, name), { recursive: true });
  }
  cpSync(join(repository, "LICENSE"), join(cwd, "LICENSE"));
  mkdirSync(dirname(packagePath), { recursive: true });
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
