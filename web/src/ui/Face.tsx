// The faces of the ladder's bots, from level 1 up.

import "./face.css";
import type { ComponentChildren } from "preact";

const [INK, SNOW] = ["#1d2737", "#f8fbff"];

/** Draws its children, and their mirror image. */
const Both = ({ children }: { children: ComponentChildren }) => (
  <>
    {children}
    <g transform="matrix(-1 0 0 1 48 0)">{children}</g>
  </>
);

const Eye = ({ x, y, r = 2 }: { x: number; y: number; r?: number }) => (
  <>
    <circle cx={x} cy={y} r={r} fill={INK} />
    <circle cx={x + r / 3} cy={y - r / 3} r={r / 3} fill="white" />
  </>
);

const Line = ({ d, width = 1.1 }: { d: string; width?: number }) => (
  <path d={d} fill="none" stroke={INK} stroke-width={width} stroke-linecap="round" />
);

const Lemming = () => (
  <>
    <Both>
      <circle cx="12" cy="15" r="5" fill="#8a5a2b" />
      <circle cx="12" cy="15" r="2.6" fill="#f2b8a8" />
    </Both>
    <ellipse cx="24" cy="27" rx="16" ry="14" fill="#d9953f" />
    <path d="M19 13.7q5-1.4 10 0L24 24z" fill="#6b4420" />
    <ellipse cx="24" cy="33" rx="10" ry="7" fill="#fbe9c8" />
    <rect x="22" y="33" width="4" height="4.5" rx="1" fill="white" stroke={INK} stroke-width=".6" />
    <ellipse cx="24" cy="29.5" rx="2" ry="1.5" fill="#c2555a" />
    <Both>
      <Eye x={17} y={24} r={2.4} />
      <Line d="M24 31.5q-1.5 2.5-4.5 1" />
    </Both>
  </>
);

const Puffin = () => (
  <>
    <ellipse cx="24" cy="25" rx="15" ry="16.5" fill={INK} />
    <Both>
      <ellipse cx="17.5" cy="25.5" rx="7" ry="9.5" fill={SNOW} />
      <Eye x={16.5} y={23} />
    </Both>
    <path d="M24 19q7 8 0 20-7-12 0-20" fill="#f2622e" />
    <path d="M24 19q2.6 3 3.2 6.5h-6.4q.6-3.5 3.2-6.5" fill="#ffc933" />
  </>
);

const Hare = () => (
  <>
    <Both>
      <ellipse cx="17.5" cy="13" rx="4.2" ry="11" fill={SNOW} transform="rotate(-8 17 22)" />
      <ellipse cx="17.5" cy="13" rx="1.9" ry="7.5" fill="#f2b8c0" transform="rotate(-8 17 22)" />
    </Both>
    <ellipse cx="24" cy="31" rx="13" ry="11.5" fill={SNOW} />
    <path d="M21.7 31.5h4.6L24 34.3z" fill="#d9667a" />
    <Both>
      <Eye x={18} y={28} />
      <Line d="M24 34.3q-.5 3-3.6 2.2" />
    </Both>
  </>
);

const Seal = () => (
  <>
    <path d="M8 30C8 16 15 10 24 10s16 6 16 20c0 8-7 11-16 11S8 38 8 30" fill="#a9b7c8" />
    <Both>
      <ellipse cx="20.3" cy="31.5" rx="4.8" ry="3.9" fill="#eef2f7" />
      <Eye x={16.5} y={23.5} r={2.9} />
      <Line d="M18 31l-8-1M18 33l-7.5 2" width={0.7} />
    </Both>
    <path d="M21 27.5q3-1.4 6 0L24 31z" fill={INK} />
  </>
);

const Fox = () => (
  <>
    <Both>
      <path d="M8.5 24 9.5 6.5 22 15z" fill="#e8752c" />
      <path d="m11.5 18 .5-7 5.5 4z" fill={INK} />
    </Both>
    <path d="M24 13c9 0 14 5 18 15L24 42 6 28c4-10 9-15 18-15" fill="#e8752c" />
    <Both>
      <path d="M6 28q12-3 18 9v5z" fill={SNOW} />
      <Eye x={17} y={25} r={1.9} />
    </Both>
    <ellipse cx="24" cy="38.5" rx="2.6" ry="2.1" fill={INK} />
  </>
);

const Owl = () => (
  <>
    <path d="M9 9q5 4 15 3 10 1 15-3c3 16 1 33-15 33S6 25 9 9" fill={SNOW} />
    <Both>
      <circle cx="16.8" cy="24" r="5.6" fill="#ffc933" stroke={INK} stroke-width="1.2" />
      <Eye x={17} y={24} r={2.8} />
      <Line d="m11 16 11 4" width={1.6} />
      <Line d="m17 35 1.5 1.5L20 35" width={0.9} />
    </Both>
    <path d="M24 26.5l2.4 2.5L24 34l-2.4-5z" fill={INK} />
  </>
);

const Orca = () => (
  <>
    <path d="M20 15q1-9 7-12-1 7 2 12z" fill={INK} />
    <ellipse cx="24" cy="27.5" rx="17" ry="14.5" fill={INK} />
    <path d="M8.5 32q15.5 4 31 0c-2 7-9 10-15.5 10S10.5 39 8.5 32" fill={SNOW} />
    <Both>
      <ellipse cx="14" cy="21.5" rx="4.5" ry="2.6" fill={SNOW} transform="rotate(28 14 21.5)" />
      <circle cx="17" cy="27.5" r="2.2" fill="#8fd8ff" />
      <circle cx="17.3" cy="27.5" r="1.2" fill={INK} />
    </Both>
    <Line d="M17 36q7 3.5 14 0" />
  </>
);

const Bear = () => (
  <>
    <Both>
      <circle cx="11.5" cy="15" r="5" fill={SNOW} />
      <circle cx="11.5" cy="15" r="2.4" fill="#b9c6d6" />
    </Both>
    <ellipse cx="24" cy="27.5" rx="16" ry="14.5" fill={SNOW} />
    <path d="M17.5 14.5 16.5 6l4.3 3.5L24 4l3.2 5.5L31.5 6l-1 8.5z" fill="#ffc933" />
    <ellipse cx="24" cy="33" rx="7.5" ry="6.5" fill="#dde5ee" />
    <path d="M20.3 29q3.7-1.8 7.4 0-1 4-3.7 4t-3.7-4" fill={INK} />
    <Both>
      <Eye x={17} y={24.5} r={1.9} />
      <Line d="M14 20.5l5.5 1.3M24 33v2q-1.5 2-3.6 1" />
    </Both>
  </>
);

const FACES = [
  [Lemming, "#bfe8b0"],
  [Puffin, "#8fdcd0"],
  [Hare, "#5db7e6"],
  [Seal, "#3f7fd0"],
  [Fox, "#3b4f9e"],
  [Owl, "#7a4fb8"],
  [Orca, "#d9569a"],
  [Bear, "#c0303f"],
] as const;

export function Face({ level }: { level: number | null | undefined }) {
  const [Drawing, backdrop] = FACES[(level ?? 0) - 1] ?? [];
  return Drawing ? (
    <svg class="bot-face" viewBox="0 0 48 48" aria-hidden="true">
      <circle cx="24" cy="24" r="24" fill={backdrop} />
      <Drawing />
    </svg>
  ) : null;
}
