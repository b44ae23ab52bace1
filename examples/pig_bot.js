// An agent in JavaScript. At Pig it stops once 20 are at stake, and in other games it picks any
// listed move.
//
//   ICETABLE_GAMES=examples.pig icetable arena pig "exec:node examples/pig_bot.js" easy

const { createInterface } = require("node:readline");

const ENOUGH = 20; // points

function atStake(history) {
  const turn = history.slice(history.findLastIndex((step) => /^(stop|rolled 1)$/.test(step)) + 1);
  return turn.reduce((sum, step) => sum + Number(step.split(" ")[1] ?? 0), 0);
}

function choose({ game, seed, history, legal_moves: moves }) {
  if (game !== "pig") return moves[seed % moves.length];
  return moves.includes("roll") && atStake(history) < ENOUGH ? "roll" : "stop";
}

createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(choose(JSON.parse(line)));
});
