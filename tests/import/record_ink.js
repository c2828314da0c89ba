// node record_ink.js INKJS/dist/ink-full.js STORY.ink ROUTE…: writes STORY.txt, which is what inkjs prints on each route.
// A route is the numbers of its options, as in 1,3,2; or - for none.
"use strict";
const fs = require("fs");
const path = require("path");
const [inkjs, file, ...routes] = process.argv.slice(2);
const { Compiler, CompilerOptions } = require(path.resolve(inkjs));

const read = (name) => fs.readFileSync(path.join(path.dirname(file), name), "utf8");
const files = { ResolveInkFilename: (name) => name, LoadInkFileContents: read };
const story = new Compiler(read(path.basename(file)), new CompilerOptions(null, [], false, null, files)).Compile();

function play(route) {
    const picks = route === "-" ? [] : route.split(",");
    const printed = [];
    for (story.ResetState(); ; ) {
        while (story.canContinue) printed.push(`  ${story.Continue()}`.trimEnd());
        story.currentChoices.forEach((option, index) => printed.push(`${index + 1}) ${option.text}`));
        if (picks.length === 0) return printed.filter((line) => line !== "").join("\n") + "\n";
        printed.push(`> ${picks[0]}`);
        story.ChooseChoiceIndex(Number(picks.shift()) - 1);
    }
}
fs.writeFileSync(file.replace(/\.ink$/, ".txt"), routes.map(play).join("\n"));
