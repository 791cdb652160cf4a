// Players watch the dice, not the screen: each change is told once, by sound, voice and live region.

import { prefers } from "./device.js";
import { isMexico, score } from "./dice.js";
import { $ } from "./dom.js";
import { freshOutcome } from "./game.js";
import { lossText } from "./outcomes.js";
import { language, t } from "./texts.js";

const TUNES = { counted: [880], unsure: [392, 311], stood: [587, 784] }; // in hertz
const NOTE_S = 0.11;
let audio;

// Safari plays and speaks only after it has done so in a tap.
function wake() {
  if (!audio && prefers("voice")) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  audio ??= new AudioContext();
  audio.resume();
}
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);
$("#device [name=voice]").addEventListener("click", ({ target }) => target.checked && speak("Mexico"));

function play(tune) {
  audio ??= new AudioContext();
  if (audio.state !== "running") return; // or every missed note would sound at the first tap
  TUNES[tune].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_S;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.6, start).exponentialRampToValueAtTime(0.01, start + 1.5 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.5 * NOTE_S);
  });
}

function speak(text) {
  if (!window.speechSynthesis) return;
  const words = Object.assign(new SpeechSynthesisUtterance(text), { lang: language });
  // A voice on the device works offline, and sends no names to anyone.
  words.voice = speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language)) ?? null;
  speechSynthesis.cancel();
  speechSynthesis.speak(words);
}

// What is new since the state before. After a gap, only the newest of it.
export function changes({ game, camera }, before) {
  if (!game || !before) return {};
  const old = before.game?.id === game.id ? before.game : { rolls: [], rounds: [] };
  const known = new Map(old.rolls.map(({ id, dice }) => [id, score(dice)]));
  const settled = ({ rounds }) => rounds.filter((round) => round.outcome).length;
  const outcome = freshOutcome(game);
  return {
    roll: game.rolls.findLast(({ id, dice }) => known.get(id) !== score(dice)),
    tilted: game.void && game.void.roll !== old.void?.roll,
    held: camera.held.length > before.camera.held.length,
    outcome: settled(game) > settled(old) ? outcome : null,
    winner: game.winner !== old.winner ? game.winner : null,
    turn: game.turn !== old.turn || game.round !== old.round ? game.turn : null,
    stood: game.undo?.kind === "stood" && game.undo.event > before.version,
  };
}

export function announce(state, before) {
  const { roll, tilted, held, outcome, winner, turn, stood } = changes(state, before);
  const unsure = tilted || held || (roll && !roll.confirmed);
  const tune = unsure ? "unsure" : roll ? "counted" : stood ? "stood" : null;
  const text = [
    roll && t("threw", { name: roll.player, score: isMexico(roll.dice) ? t("mexico") : score(roll.dice) }),
    tilted && t("ask.tilted"),
    outcome && lossText(outcome),
    winner && t("wins", { name: winner }),
    turn && t("turn", { name: turn }),
  ].filter(Boolean).map((sentence) => (/[.!?。！]$/.test(sentence) ? sentence : `${sentence}.`)).join(" ");
  if (tune && prefers("sound")) play(tune);
  if (text) $("#said").textContent = text;
  if (text && prefers("voice")) speak(text);
}
