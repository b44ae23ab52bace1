import { FlatDie } from "../../pieces/Die";
import { Pyramid, Stack } from "../../pieces/Pyramid";
import { ColourFace, plastic, SizeFace } from "./faces";

export function Cover() {
  return (
    <>
      <linearGradient id="icedice-sky" x2="0" y2="1">
        <stop stop-color="#79c8f7" />
        <stop offset="1" stop-color="#e6f6ff" />
      </linearGradient>
      <rect width="320" height="180" fill="url(#icedice-sky)" />
      <path d="M0 118 48 78l34 26 52-52 60 56 44-34 82 50v56H0z" fill="#fff" opacity="0.4" />
      <path d="M0 140q160-30 320 0v40H0z" fill="#f4fbff" />
      <Stack colour={plastic(2)} sizes={[2, 1, 0]} x={46} y={146} scale={1.3} />
      <Stack colour={plastic(1)} sizes={[2, 1, 0]} x={158} y={146} scale={1.45} />
      <Stack colour={plastic(0)} sizes={[2, 1, 0]} x={102} y={160} scale={1.85} />
      <Pyramid colour={plastic(3)} size={1} x={208} y={164} scale={1.4} />
      <Pyramid colour={plastic(4)} size={0} x={250} y={160} scale={1.4} />
      <FlatDie transform="translate(226 52) rotate(-16) scale(1.15)">
        <ColourFace face={5} />
      </FlatDie>
      <FlatDie transform="translate(278 86) rotate(14) scale(1.15)">
        <SizeFace face={4} />
      </FlatDie>
    </>
  );
}
