// The page of `ssfc explore --html`, in Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { run, scratch, serve, SSFC, visitor, write } from "./support.mjs";

const MARKUP = "</script><img src=x>";

test("the report has charts, a graph that pans and is searched, and story text as text", async (t) => {
  write("sim", {
    "story.ssf": `var gold = 0
scene dock {
    for day in 1..5 { choice { "${MARKUP}" { gold += random(1, 6) }; "Rest" { } } }
    if gold > 9 { ending "${MARKUP}" }
    ending "poor"
}`,
  });
  run(SSFC, "explore", "sim", "--html", "report/index.html");
  const page = await (await visitor(t)).newPage();
  await page.goto((await serve(join(scratch, "report"))).url);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.getByRole("cell", { name: MARKUP, exact: true }).count(), 1);
  assert.equal(await page.getByRole("img", { name: "gold" }).locator("polyline").count(), 1);

  const node = page.locator("#map .ending", { hasText: "poor" });
  await page.getByRole("searchbox").fill("POOR");
  assert.equal(await page.getByRole("status").textContent(), "1 of 1");
  await page.locator("#map").scrollIntoViewIfNeeded();
  const before = await node.boundingBox();
  await page.mouse.move(before.x, before.y);
  await page.mouse.down();
  await page.mouse.move(before.x + 40, before.y, { steps: 2 });
  assert.equal(Math.round((await node.boundingBox()).x - before.x), 40);
});
