// A packed game, in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILD, download, Game, pack, PHONE, picture, run, scratch, serve, SOURCE, SSFC, until, unzip, visitor, write } from "./support.mjs";

const TITLE = `</title><script>alert(1)</script> & @CONFIG@ 'Ночь'`;
const SPOKEN = JSON.stringify({ defaults: { self_voicing: true, text_speed: 1 } });
const SCRIPT = `var name = ""
var coins = 5
var tip = 0
persistent var visits = 0
screen shop {
    column width="100%" height="100%" {
        button "Buy" height=100 { coins -= 1 }
        slider "Tip" tip max=4 height=100
        scroll height=200 { for n in 1..40 { button "Row \${n}" height=50 { name = "\${name} \${n}"; return } } }
    }
}
scene pier {
    set_background "red"
    visits += 1
    "One, on visit \${visits}."
    "Two."
    ask name "Who?"
    "Hello, \${name}."
    jump market
}
scene market {
    set_background "blue"
    shop
    "\${name}: \${coins} and \${tip}."
}`;

// Noise after a picture's end keeps it in a part of its own.
const large = (color) => Buffer.concat([picture(color), randomBytes(300_000)]);
write("story", {
  "story.ssf": SCRIPT,
  "manifest.smf": `quest_name = ${TITLE};\nstory_id = pier;\nresolution = 1280x720;\ninit_scene = pier;\n`,
  "theme.json": SPOKEN,
  "graphics/red.png": large("#c03020"),
  "graphics/blue.png": large("#2040c0"),
});
const release = pack("story");
const firstParts = (site) => JSON.parse(/id="config">(.*?)</.exec(readFileSync(join(site, "index.html"), "utf8"))[1]).first;

async function reachQuestion(game, advance) {
  await game.hear("One");
  await advance();
  await game.hear("Two.");
  await advance();
  await game.hear("Who?");
}

async function compose(game) {
  const ime = await game.page.context().newCDPSession(game.page);
  await game.page.keyboard.type("Ada ");
  await ime.send("Input.imeSetComposition", { text: "ねこ", selectionStart: 2, selectionEnd: 2 });
  await game.hear("Ada ねこ");
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await ime.send("Input.insertText", { text: "猫" });
  await game.hear("Ada 猫");
}

test("on a desktop: play, type, save, reload, continue, export and import", async (t) => {
  const site = await serve(release);
  const game = await Game.open(await visitor(t), site.url);
  assert.equal(await game.page.title(), TITLE);
  await game.keep("title");
  await game.choose("Start");
  await reachQuestion(game, () => game.page.mouse.click(480, 200));
  await compose(game);
  await game.keep("typing");
  await game.press("Enter");
  await game.hear("Hello, Ada 猫.");
  await game.shows("#c03020", 480, 200);
  await game.press("Escape");
  await game.choose("Slot 1");
  await game.hear("Saved");
  await game.keep("saves");
  const zip = await download(game.page, () => game.choose("Export saves"));

  await game.page.reload();
  await game.started();
  await game.choose("Continue");
  await game.hear("Hello, Ada 猫.");

  const saves = unzip(zip);
  assert.match(run(SSFC, "saves", "story", join(saves, "1.save")), /exact/);
  const desktop = spawn(SSFC, ["run", "story", "--headless", "--saves", "desktop"], { cwd: scratch });
  desktop.stdin.end("Bo\n:save 1\n");
  await once(desktop, "exit");

  const other = await Game.open(await visitor(t), site.url);
  await other.choose("Load");
  for (const [file, count] of [[zip, 2], [join(scratch, "desktop/1.save"), 1], [zip, 0]]) {
    const [picker] = await Promise.all([other.page.waitForEvent("filechooser"), other.choose("Import saves")]);
    await picker.setFiles(file);
    await other.hear(`Saves imported: ${count}`);
  }
  await other.choose("1");
  await other.choose("Slot 2");
  await other.hear("Row 1");
  await other.choose("Row 2");
  await other.hear("Bo 2: 5 and 0.");
  await other.press("Escape");
  await other.choose("Title screen");
  await other.choose("Yes");
  await other.choose("Start");
  await other.hear("One, on visit 2.");
});

test("on a phone: taps, swipes, a long press, the keyboard and a story's screen", async (t) => {
  const game = await Game.open(await visitor(t, PHONE), (await serve(release)).url);
  const tap = (x, y) => game.touch([[x, y]]);
  await game.keep("phone-title");
  await tap(100, 445);
  await game.hear("One");
  await tap(195, 200);
  await game.hear("Two.");
  await game.touch([[100, 200], [140, 200], [260, 200]]);
  await reachQuestion(game, () => tap(195, 200));
  assert.equal(await game.page.evaluate(() => document.activeElement.id), "");
  await game.page.tap("#field");
  await compose(game);
  await game.keep("phone-typing");
  await game.press("Enter");
  await game.hear("Hello, Ada 猫.");

  await game.touch([[195, 200]], () => game.hear("Slot 1"));
  await game.keep("phone-saves");
  await tap(45, 32);
  await game.touch([[195, 150], [195, 190], [195, 300]]);
  await game.hear("Two.");
  await game.keep("phone-history");
  await tap(45, 32);
  await tap(195, 200);
  await game.hear("Row 1");
  await tap(195, 40);
  await game.touch([[300, 120], [330, 120], [388, 120]]);
  await game.touch([[195, 300], [195, 270], [195, 180]]);
  await game.keep("phone-screen");
  await tap(195, 180);
  await game.hear("Ada 猫 4: 4 and 4.");

  await game.page.setViewportSize({ width: 760, height: 390 });
  await game.shows("#2040c0", 380, 100);
  assert.equal(await game.page.evaluate(() => document.querySelector("canvas").width), 2 * 760);
  await game.keep("phone-sideways");
});

test("a closed tab loses nothing, through a second tab and a new release", async (t) => {
  const site = await serve(release);
  const context = await visitor(t);
  const [first, second] = [await Game.open(context, site.url), await Game.open(context, site.url)];
  await first.choose("Start");
  await first.hear("One, on visit 1.");
  await first.press("Space");
  await first.hear("Two.");
  await second.hear("Continue");
  await second.page.close();
  await first.page.close();

  write("story", { "story.ssf": SCRIPT.replace('"Two."', '"Two, now."') });
  site.folder = pack("story");
  write("story", { "story.ssf": SCRIPT });
  site.asked.length = 0;
  const later = await Game.open(context, site.url);
  await later.choose("Continue");
  await later.hear("Two, now.");
  const fetched = site.asked.filter((name) => name.endsWith(".bin"));
  assert.deepEqual(fetched.filter((name) => readdirSync(join(release, "web")).includes(name.slice(4))), []);
});

test("a failed or damaged download shows a sign, and is tried again", async (t) => {
  const site = await serve(release);
  let fault = () => null;
  let pictures = 0;
  const isLater = (name) => name.endsWith(".bin") && !firstParts(release).some((part) => part.url === name);
  site.meddle = (name, bytes) => (isLater(name) ? (++pictures, fault(bytes)) : bytes);
  const game = await Game.open(await visitor(t), site.url);
  await game.choose("Start");
  await until("the picture to be fetched ahead", () => pictures > 0);
  await reachQuestion(game, () => game.press("Space"));
  assert.ok(await game.page.isHidden("#sign"));
  await game.press("B", "Enter", "Space");
  assert.match(await (await game.page.waitForSelector("#sign")).textContent(), /Trying again/);
  await game.keep("failed-download");
  const tries = pictures;
  fault = (bytes) => Buffer.concat([bytes.subarray(0, 999), Buffer.from("damage"), bytes.subarray(1005)]);
  await until("another try", () => pictures > tries);
  fault = (bytes) => bytes;
  await game.shows("#2040c0", 480, 450);
  assert.ok(await game.page.isHidden("#sign"));
});

test("a full or forbidden store is said plainly, and saves can still be exported", async (t) => {
  const site = await serve(release);
  const full = await visitor(t);
  const game = await Game.open(full, site.url);
  const session = await full.newCDPSession(game.page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 1 });
  await game.choose("Start");
  await game.hear("storage is full");
  await game.choose("OK");

  // With no allow-same-origin, a frame has no store.
  write("", { "frame.html": `<iframe src="${site.url}" sandbox="allow-scripts allow-downloads" width=900 height=500>` });
  const page = await (await visitor(t)).newPage();
  await page.route(`${site.url}**`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
  });
  await page.goto(`${(await serve(scratch)).url}frame.html`);
  const framed = await new Game(page, page.frames()[1]).started();
  await framed.hear("does not let the game keep saves");
  await page.mouse.click(20, 20);
  await framed.choose("OK");
  await framed.choose("Start");
  await framed.hear("One");
  await framed.press("F5");
  await framed.hear("does not let the game keep saves");
  await framed.choose("OK");
  await framed.press("Escape");
  assert.ok(readdirSync(unzip(await download(page, () => framed.choose("Export saves")))).includes("quick.save"));
});

test("an idle page draws nothing, and sound waits for a touch and stops in a hidden tab", async (t) => {
  const context = await visitor(t);
  await context.addInitScript(() => {
    const { clear } = WebGLRenderingContext.prototype;
    window.frameCount = window.loudest = 0;
    WebGLRenderingContext.prototype.clear = function (...given) {
      ++window.frameCount;
      clear.apply(this, given);
    };
    const { createScriptProcessor } = AudioContext.prototype;
    AudioContext.prototype.createScriptProcessor = function (...given) {
      const node = createScriptProcessor.apply(this, given);
      const listen = ({ outputBuffer }) => (window.loudest = Math.max(window.loudest, ...outputBuffer.getChannelData(0)));
      queueMicrotask(() => node.addEventListener("audioprocess", listen));
      window.sound = this;
      return node;
    };
  });
  const game = await Game.open(context, (await serve(pack(join(SOURCE, "examples/showcase")))).url);
  const count = () => game.page.evaluate(() => window.frameCount);
  await game.keep("showcase");
  await until("a second with no frame", async () => (await count()) > 0 && (await count()) === (await sleep(1000), await count()));
  await game.press("Enter");
  await until("music", () => game.page.evaluate(() => window.loudest > 0.01));
  await game.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  });
  await until("silence", () => game.page.evaluate(() => window.sound.state === "suspended"));
});

test("the town is played as far as its map", async (t) => {
  const game = await Game.open(await visitor(t), (await serve(pack(join(SOURCE, "examples/town")))).url);
  await game.keep("town-title");
  const grass = Buffer.from("b9d08e", "hex");
  await until("the map", async () => {
    const rgb = await game.pixels();
    let green = 0;
    for (let at = 0; at < rgb.length; at += 3) green += grass.every((one, part) => Math.abs(one - rgb[at + part]) <= 6);
    if (4 * green > rgb.length / 3) return true;
    // The 1 is a name, and then picks the pronouns.
    await game.press("Enter", "1", "Enter");
  });
  await game.keep("town-map");
  assert.ok(await game.page.isHidden("#sign"));
});

test("thousands of files fit itch.io, fonts are cut down, and licences come along", () => {
  const files = { "story.ssf": 'scene a { "猫がいる。" }', "manifest.smf": "language = ja;" };
  for (let at = 0; at < 3000; ++at) files[`extra/${at}.ogg`] = randomBytes(at % 3 ? 10 : 140_000);
  write("many", files);
  const site = pack("many", "--include", "extra");
  assert.ok(readdirSync(site, { recursive: true }).length < 1000);
  const first = firstParts(site);
  assert.ok(first[0].size < 2_500_000);
  assert.ok(first[1].files.some(([path]) => /CJK/.test(path)) && first[1].size < 1_000_000);
  const linked = readFileSync(join(BUILD, "players/web/player.map"), "utf8").matchAll(/prefix\/\S*lib([\w-]+)\.a\(/g);
  const owed = new Set([...[...linked].map((found) => found[1]), "emscripten", "fflate", "idb-keyval", "ssf"]);
  assert.ok(owed.has("freetype"));
  for (const name of owed) assert.doesNotMatch(readFileSync(join(site, `licenses/${name}.txt`), "utf8"), /License: L?GPL|Lesser General/);
});

test("Thai breaks between words, by a list that only such a story carries", async (t) => {
  write("thai", { "story.ssf": 'scene a { "สวัสดีครับยินดีต้อนรับ" }', "theme.json": SPOKEN, "manifest.smf": "language = th;" });
  const site = pack("thai");
  assert.match(readFileSync(join(site, "index.html"), "utf8"), /"\/word_lists/);
  assert.doesNotMatch(readFileSync(join(release, "index.html"), "utf8"), /"\/word_lists/);
  const game = await Game.open(await visitor(t), (await serve(site)).url);
  await game.choose("Start");
  await game.hear("สวัสดี");
});

test("a game with C++ of its own, by `--source` and by CMake", async (t) => {
  write("own", {
    "story.ssf": 'extern func luck() -> int\nscene a { let got = luck(); "Luck: ${got}." }',
    "theme.json": SPOKEN,
    "luck.cpp": '#include "own.h"\nvoid ssf_setup(ssf::Game& game) { own::bind_luck(game, [] { return 7; }); }',
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)
project(own CXX)
find_package(ssf REQUIRED)
add_vn_game(own STORY . SOURCES luck.cpp)`,
  });
  // Any higher level takes a minute to link.
  const toolchain = join(BUILD, "lib/ssf/web/toolchain.cmake");
  run("cmake", "-S", "own", "-B", "own-build", "-GNinja", "--toolchain", toolchain, "-DCMAKE_EXE_LINKER_FLAGS=-O1");
  run("cmake", "--build", "own-build");
  for (const flags of [["--source", "own/luck.cpp", "--cxx-flag=-O1"], ["--web-program", "own-build/own.js"]]) {
    const game = await Game.open(await visitor(t), (await serve(pack("own", ...flags))).url);
    await game.choose("Start");
    await game.hear("Luck: 7.");
  }
});

test("`ssfc run --target web` serves the story as it is now", async (t) => {
  write("served", { "story.ssf": 'scene a { "Old." }', "theme.json": SPOKEN });
  const server = spawn(SSFC, ["run", "served", "--target", "web", "--port", "0"], { cwd: scratch });
  t.after(() => server.kill());
  const url = /http:\S+/.exec(await once(server.stdout, "data"))[0];
  write("served", { "story.ssf": 'scene a { jmup b }' });
  await until("the error", async () => (await (await fetch(url)).text()).includes("did you mean `jump`"));
  write("served", { "story.ssf": 'scene a { "New." }' });
  await until("the mended story", async () => (await fetch(url)).ok);
  const game = await Game.open(await visitor(t), url);
  await game.choose("Start");
  await game.hear("New.");
  server.kill("SIGINT");
  assert.deepEqual(await once(server, "exit"), [0, null]);
});

test("the browser plays a video to its end, then one as a background", async (t) => {
  write("film", {
    "story.ssf": `scene a { "One."; video "clip" skippable=off; "Two."; set_background "video/clip"; "Three." }`,
    "theme.json": SPOKEN,
    "video/clip.webm": "",
  });
  const colors = "color=0xc03020:320x180:10:1.5[a];color=0x2040c0:320x180:10:1.5[b];[a][b]concat";
  run("ffmpeg", "-y", "-f", "lavfi", "-i", colors, "-f", "lavfi", "-i", "sine=d=3", join(scratch, "film/video/clip.webm"));
  const game = await Game.open(await visitor(t), (await serve(pack("film"))).url);
  await game.choose("Start");
  await game.hear("One.");
  await game.press("Enter");
  await game.shows("#c03020", 480, 200);
  await game.keep("video");
  await game.shows("#2040c0", 480, 200);
  await game.hear("Two.");
  await game.press("Enter");
  for (const color of ["#c03020", "#2040c0", "#c03020"]) await game.shows(color, 480, 200);
});
