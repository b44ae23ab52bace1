// Every sound is made on the spot, from tones and filtered noise.

import { recall } from "../app/storage";

export interface Voice {
  wave: OscillatorType | "noise";
  /** In hertz. For noise, the middle of its band. */
  pitch: number;
  /** The pitch at its end. */
  to?: number;
  /** Seconds from the start of the sound. */
  at?: number;
  seconds: number;
  /** From 0 to 1. */
  loudness?: number;
  /** The share of its length in which it swells. Without one it is struck. */
  swell?: number;
}

export interface Sound {
  voices: Voice[];
  /** Milliseconds on and off, for a phone. */
  vibration?: number[];
}

const LOUDEST = 0.22;
const USUAL_LOUDNESS = 0.5;
const STRIKE_SECONDS = 0.004;
const SILENT = 1e-4;
/** A band holds only a part of the noise's power. */
const NOISE_GAIN = 2.5;

let audio: AudioContext | undefined;
let noise: AudioBuffer | undefined;

/** Safari lets sound start only inside a gesture, and stops it again when a tab is left. */
export function unlockSoundOnGestures(): void {
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, unlock, { capture: true, passive: true });
  }
}

function unlock(): void {
  if (recall("sound") === "off" || audio?.state === "running") return;
  audio ??= new AudioContext();
  void audio.resume();
}

export function playSound({ voices, vibration }: Sound): void {
  const mayVibrate = recall("vibration") === "on" && navigator.userActivation.hasBeenActive;
  if (vibration && mayVibrate) navigator.vibrate?.(vibration);
  // Before the first touch, a browser would hold sounds back and then play them all at once.
  if (recall("sound") === "off" || audio?.state !== "running") return;
  for (const voice of voices) start(audio, voice);
}

function start(context: AudioContext, voice: Voice): void {
  const { wave, pitch, to = pitch, at = 0, seconds, loudness = USUAL_LOUDNESS, swell = 0 } = voice;
  const [begin, end] = [context.currentTime + at, context.currentTime + at + seconds];
  const source =
    wave === "noise" ? noiseSource(context) : new OscillatorNode(context, { type: wave });
  const tuned =
    source instanceof OscillatorNode
      ? source
      : (source.connect(new BiquadFilterNode(context, { type: "bandpass" })) as BiquadFilterNode);
  tuned.frequency.setValueAtTime(pitch, begin).exponentialRampToValueAtTime(to, end);
  const envelope = new GainNode(context, { gain: 0 });
  const peak = Math.max(LOUDEST * loudness * (wave === "noise" ? NOISE_GAIN : 1), SILENT);
  envelope.gain
    .setValueAtTime(0, begin)
    .linearRampToValueAtTime(peak, begin + Math.max(swell * seconds, STRIKE_SECONDS))
    .exponentialRampToValueAtTime(SILENT, end);
  tuned.connect(envelope).connect(context.destination);
  source.start(begin);
  source.stop(end);
}

function noiseSource(context: AudioContext): AudioBufferSourceNode {
  if (!noise) {
    const { sampleRate } = context;
    noise = new AudioBuffer({ length: sampleRate, sampleRate });
    noise.copyToChannel(
      Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1),
      0,
    );
  }
  return new AudioBufferSourceNode(context, { buffer: noise, loop: true });
}
