// Sheets, questions and short messages.

import { $, $$ } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer;

export function open(id) {
  const dialog = document.getElementById(id);
  if (!dialog.open) dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
}

export function toast(text) {
  const note = $("#toast");
  ($$("dialog[open]").at(-1) ?? document.body).append(note); // or a sheet would hide it
  note.textContent = text;
  note.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (note.hidden = true), TOAST_MS);
}

export function ask(question, yes) {
  const dialog = $("#question");
  $("#question-text").textContent = question;
  $("#question-yes").textContent = yes;
  $("#question-yes").onclick = () => dialog.close("yes");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

function isOutside(dialog, { clientX, clientY }) {
  const box = dialog.getBoundingClientRect();
  return clientY < box.top || clientY > box.bottom || clientX < box.left || clientX > box.right;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-opens], [data-closes]");
  button?.closest("dialog")?.close();
  if (button?.dataset.opens) open(button.dataset.opens);
  if (event.target.matches("dialog") && isOutside(event.target, event)) event.target.close();
});
