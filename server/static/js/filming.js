// This device as the table's camera: JPEG frames, one in flight at a time.

import { here, Refused, request, sendPhoto, sleep } from "./api.js";
import { randomId } from "./device.js";
import { ask, toast } from "./dialogs.js";
import { $ } from "./dom.js";
import { t } from "./texts.js";
import { keepAwake } from "./wake_lock.js";

const FRAME_MS = 125;
const PHOTO_PX = 1600;
// From a good network to a poor one. A new size makes the tracker start afresh, so quality goes first.
const GRADES = [[960, 0.75], [960, 0.55], [960, 0.4], [640, 0.45]];
const [SLOW_MS, QUICK_MS, FRAMES_PER_GRADE] = [220, 70, 12];
const WISH = { video: { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 720 } } };

const video = $("#lens");
const canvas = document.createElement("canvas");
const sender = sessionStorage.getItem("mexico.sender") ?? randomId(); // a reload is the same camera
sessionStorage.setItem("mexico.sender", sender);
let track = null;
let running = false;
let wanted = false;

function jpeg(source, width, height, [side, quality]) {
  const scale = Math.min(side / Math.max(width, height), 1);
  [canvas.width, canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
  canvas.getContext("2d").drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
}

function drawButtons() {
  $("#be-camera").hidden = wanted;
  $("#stop-camera").hidden = !wanted;
  $("#torch").hidden = !(wanted && track?.getCapabilities?.().torch);
}

async function openLens() {
  track?.stop();
  video.srcObject = await navigator.mediaDevices.getUserMedia(WISH);
  [track] = video.srcObject.getVideoTracks();
  await video.play();
  if ($("#torch").getAttribute("aria-pressed") === "true") setTorch(true);
  drawButtons();
}

function setTorch(torch) {
  $("#torch").setAttribute("aria-pressed", torch);
  track.applyConstraints({ advanced: [{ torch }] }).catch(() => $("#torch").setAttribute("aria-pressed", false));
}

export async function startCamera() {
  if (!navigator.mediaDevices?.getUserMedia) return location.assign(`${document.body.dataset.home}/camera`);
  if (running) return;
  running = wanted = true;
  const letSleep = keepAwake();
  try {
    await openLens();
    await send();
  } catch (error) {
    toast(error instanceof Refused ? error.message : t("camera.refused"));
  }
  running = wanted = false;
  track?.stop();
  letSleep();
  drawButtons();
  request("DELETE", `${here}/frames?sender=${sender}`).catch(() => {});
}

async function send() {
  let [grade, roundTrips, accepted, takeOver, shownAt] = [0, [], false, false, null];
  while (wanted) {
    const started = performance.now();
    if (!document.hidden && track.readyState === "ended") await openLens().catch(() => sleep(1000));
    else if (!document.hidden && video.paused) await video.play().catch(() => {});
    // A locked screen leaves the last picture standing, which must not pass for a live one.
    if (!document.hidden && !track.muted && video.videoWidth && video.currentTime !== shownAt) {
      shownAt = video.currentTime;
      const query = `sender=${sender}&time=${Date.now() / 1000}${takeOver ? "&take_over=1" : ""}`;
      const frame = await jpeg(video, video.videoWidth, video.videoHeight, GRADES[grade]);
      const sent = performance.now();
      try {
        await request("POST", `${here}/frames?${query}`, frame, { timeout: 3000 });
        [accepted, takeOver] = [true, false];
      } catch (error) {
        if (error.code === "camera_taken" && !accepted) wanted = takeOver = await ask(t("camera.take_over.ask"), t("camera.take_over"));
        else if ([401, 403, 404, 409].includes(error.status)) throw error;
      }
      if (roundTrips.push(performance.now() - sent) >= FRAMES_PER_GRADE) [grade, roundTrips] = [regraded(grade, roundTrips), []];
    }
    await sleep(Math.max(started + FRAME_MS - performance.now(), 0));
  }
}

function regraded(grade, roundTrips) {
  const usual = roundTrips.sort((a, b) => a - b)[roundTrips.length >> 1];
  return usual > SLOW_MS ? Math.min(grade + 1, GRADES.length - 1) : usual < QUICK_MS ? Math.max(grade - 1, 0) : grade;
}

$("#be-camera").onclick = startCamera;
$("#stop-camera").onclick = () => (wanted = false);
$("#torch").onclick = () => setTorch($("#torch").getAttribute("aria-pressed") !== "true");
$("#take-photo").onclick = () => $("#photo").click();
$("#photo").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const picture = await createImageBitmap(file).catch(() => null);
  const photo = picture ? await jpeg(picture, picture.width, picture.height, [PHOTO_PX, 0.85]) : file;
  target.value = "";
  document.body.classList.add("takes-photos");
  if (await sendPhoto(photo)) $("#camera").close();
};
