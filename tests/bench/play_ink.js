// node play_ink.js INKJS STORY.json: prints every line, and takes the number of each option from stdin.
"use strict";
const fs = require("fs");
const { Story } = require(process.argv[2]);

const story = new Story(fs.readFileSync(process.argv[3], "utf8").replace(/^\uFEFF/, ""));
const picks = fs.readFileSync(0, "utf8").split("\n");
const printed = [];
for (let turn = 0; ; ++turn) {
    while (story.canContinue) printed.push(story.Continue());
    if (story.currentChoices.length === 0) break;
    story.currentChoices.forEach((option, index) => printed.push(`${index + 1}) ${option.text}\n`));
    story.ChooseChoiceIndex(Number(picks[turn]) - 1);
}
fs.writeFileSync(1, printed.join(""));
