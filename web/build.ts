// Makes the page of a game, in BUILD/lib/ssf/web/, and BUILD/playground/. scripts/players runs it.

import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const build = process.argv[2];
const kit = join(build, "lib/ssf/web");
const compiler = join(build, "players/playground");
const site = join(build, "playground");

// Also copies the licence of each package that went in.
function bundle(entry: string, licences: string): string {
  const made = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
    loader: { ".def": "text" },
  });
  for (const input of Object.keys(made.metafile.inputs)) {
    const name = /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (!name) continue;
    const file = readdirSync(`node_modules/${name}`).find((one) => /^licen[cs]e/i.test(one));
    if (!file) throw new Error(`the package ${name} has no licence`);
    cpSync(`node_modules/${name}/${file}`, join(licences, `${name.replace("@", "").replace("/", "-")}.txt`));
  }
  return made.outputFiles[0].text;
}

function page(script: string): string {
  return readFileSync("player/page.html", "utf8").replace("@SCRIPT@", () => script);
}

function filesIn(folder: string, wanted: RegExp, prefix = ""): Record<string, Uint8Array> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const kept = names.filter((name) => wanted.test(name) && statSync(join(folder, name)).isFile());
  return Object.fromEntries(kept.map((name) => [prefix + name, readFileSync(join(folder, name))]));
}

function writeZip(name: string, files: Record<string, Uint8Array>): void {
  writeFileSync(join(site, name), zipSync(files, { mtime: "2000-01-01" }));
}

writeFileSync(join(kit, "page.html"), page(bundle("player/main.ts", join(kit, "licenses"))));

mkdirSync(join(site, "examples"), { recursive: true });
const licences = join(site, "licenses");
cpSync(join(compiler, "share/doc/ssf/licenses"), licences, { recursive: true });
cpSync(join(compiler, "bin"), site, { recursive: true });
for (const name of ["index.html", "style.css"]) cpSync(`playground/${name}`, join(site, name));
for (const name of ["main", "worker"]) writeFileSync(join(site, `${name}.js`), bundle(`playground/${name}.ts`, licences));
const preview = page(bundle("playground/preview.ts", licences));
writeFileSync(join(site, "preview.html"), preview.replace("@TITLE@", "Game").replace("@ICON@", "icon.png"));
cpSync("../share/templates/common/graphics/icon.png", join(site, "icon.png"));

// An install of the toolchain, as far as playing and packing read it.
writeZip("kit.zip", {
  ...filesIn(kit, /^(player\.|page\.html|word_lists|licenses)/, "ssf/lib/ssf/web/"),
  ...filesIn(join(compiler, "share/ssf"), /^(fonts\/|templates\/common\/graphics)/, "ssf/share/ssf/"),
});
const story = /^(?!CMakeLists|\.|art\/|tools\/)/;
// The playground fills in a template's blanks.
for (const name of ["novel", "quest"]) {
  writeZip(`examples/${name}.zip`, {
    ...filesIn("../share/templates/common", /^graphics/),
    ...filesIn(`../share/templates/${name}`, story),
  });
}
for (const name of ["fair", "showcase", "town", "wire"]) writeZip(`examples/${name}.zip`, filesIn(`../examples/${name}`, story));
