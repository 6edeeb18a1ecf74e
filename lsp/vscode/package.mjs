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

function buildWheel(folder) {
  const python = process.platform === "win32" ? "py" : "python3";
  const pip = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, repository];
  execFileSync(python, pip, { stdio: "inherit" });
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
    define: { OPENING: JSON.stringify(opening()) },
  });
  await build({ ...common, entryPoints: ["src/page/page.ts", "src/page/page.css"] });
  buildWheel(common.outdir);
  for (const name of ["package.json", "README.md", "media"]) {
    cpSync(name, join(cwd, name), { recursive: true });
  }
  cpSync(join(repository, "LICENSE"), join(cwd, "LICENSE"));
  mkdirSync(dirname(packagePath), { recursive: true });
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
