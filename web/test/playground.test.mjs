// The playground, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BUILD, download, Game, picture, run, serve, SSFC, until, unzip, visitor } from "./support.mjs";

const SCRIPT = `scene station {
    set_background "mine"
    choice "Well?" {
        "<img src=x onerror=alert(1)>" { jmup home }
        "Never" if visits(home) > 0 { ending "never" }
    }
}
scene home { ending "home" }`;

test("from an error to a downloaded game that runs", async (t) => {
  const site = await serve(join(BUILD, "playground"));
  const context = await visitor(t, { viewport: { width: 1400, height: 800 } });
  const page = await context.newPage();
  const panelHas = (words) => until(words, async () => words.test(await page.textContent("#panel")));
  const preview = async () => new Game(page, await until("the game", () => page.frame({ url: /preview/ }))).started();
  await page.goto(site.url);
  await panelHas(/No problems/);
  const game = await preview();
  await game.keep("playground");

  await page.click(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(SCRIPT);
  await panelHas(/story.ssf:4:\d+: error: .*jmup/);
  await page.hover(".cm-lintRange-error");
  await page.waitForSelector(".cm-diagnosticAction");
  await game.keep("playground-error");
  await page.click(".cm-diagnosticAction");
  await until("the fix", async () => !/error/.test(await page.textContent("#panel")));

  const dropped = await page.evaluateHandle((bytes) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "mine.png"));
    return data;
  }, [...picture("#20a040")]);
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer: dropped });
  await game.shows("#20a040", 1100, 80);

  await page.click("#files >> text=story.ssf");
  await page.click('.cm-line:has-text("set_background")');
  await page.keyboard.press("End");
  await page.keyboard.insertText('; set_background "#4020a0"');
  await game.shows("#4020a0", 1100, 80);
  await page.keyboard.press("Control+z");
  await game.shows("#20a040", 1100, 80);
  assert.equal(site.asked.filter((name) => name === "preview.html").length, 1);

  await page.click("#explore");
  await panelHas(/ending "never": unreachable/);
  await page.click("#graph");
  await page.waitForSelector('#panel svg text:has-text("<img src=x")');
  await game.keep("playground-graph");

  await page.reload();
  await until("the work to be back", async () => (await page.textContent(".cm-content")).includes("jump home"));
  const story = unzip(await download(page, () => page.click("#download-story")));
  assert.equal(readFileSync(join(story, "story.ssf"), "utf8"), SCRIPT.replace("jmup", "jump"));
  run(SSFC, "check", story);

  const release = unzip(await download(page, () => page.click("#download-game")));
  const packed = await Game.open(context, (await serve(release)).url);
  await packed.press("v", "Enter");
  await packed.hear("Well?");
  await packed.shows("#20a040", 700, 100);
});

test("every example opens with no problem, and plays", async (t) => {
  const page = await (await visitor(t, { viewport: { width: 1400, height: 800 } })).newPage();
  const warnings = [];
  page.on("console", (said) => said.text().startsWith("warning:") && warnings.push(said.text()));
  await page.goto((await serve(join(BUILD, "playground"))).url);
  const names = await page.$$eval("#project option", (all) => all.map((one) => one.value));
  assert.ok(names.length >= 5);
  for (const name of names) {
    if (name !== names[0]) await Promise.all([page.waitForEvent("framenavigated"), page.selectOption("#project", name)]);
    const game = await new Game(page, await until("the game", () => page.frame({ url: /preview/ }))).started();
    assert.equal(await page.textContent("#panel"), "No problems.");
    assert.ok(await game.frame.isHidden("#sign"));
    await game.keep(`playground-${name}`);
  }
  assert.deepEqual(warnings, []);
});
