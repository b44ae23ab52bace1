import type { Update } from "../wire";
import { recall } from "./storage";

export type Pace = Update["pace"];

export const TEMPOS: Record<Pace, number> = { slow: 1.2, normal: 1, fast: 0.5, instant: 0 };

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const tempoOf = (pace: Pace) => (prefersStillness() ? 0 : TEMPOS[pace]);

export function applyTheme(): void {
  const { dataset } = document.documentElement;
  if (recall("theme") === "auto") delete dataset.theme;
  else dataset.theme = recall("theme");
}
