// Rolls by hand, on a grid of the 21 scores that stays open until it is put away.

import { enterRoll } from "./commands.js";
import { prefers, remember } from "./device.js";
import { ask } from "./dialogs.js";
import { score } from "./dice.js";
import { last } from "./dom.js";
import { latestId } from "./game.js";
import { follow, shown } from "./live.js";
import { t } from "./texts.js";

const ECHO_MS = 20000; // so soon after someone else's roll, the same score is probably that roll
let own = 0; // the last roll that this page entered
let arrived = { id: 0, at: -Infinity };

export const toggleKeypad = () => remember("keypad", String(!prefers("keypad")));

// Another phone or the camera may have been quicker by more than the blink that taps.js covers.
function echoOf(game, faces) {
  const roll = last(game.rolls);
  const isFresh = roll && roll.id !== own && roll.id === arrived.id && performance.now() - arrived.at < ECHO_MS;
  return isFresh && score(roll.dice) === score(faces) ? roll : null;
}

export async function enterByHand(faces) {
  const { game } = shown();
  const [echo, label] = [echoOf(game, faces), t("threw", { name: game.turn, score: score(faces) })];
  if (echo && !(await ask(t("ask.echo", { score: score(faces), first: echo.player, name: game.turn }), t("ask.echo.yes")))) return;
  const answer = await enterRoll(game, faces, label);
  if (answer && answer.game) own = latestId(answer.game);
}

follow(({ game }, before) => {
  if (game && before && latestId(game) > before.version) arrived = { id: latestId(game), at: performance.now() };
});
