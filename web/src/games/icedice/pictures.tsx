// The pictures of the guide.

import { FlatDie } from "../../pieces/Die";
import { MarkedPyramid } from "../../pieces/marks";
import { Outline, riseIn, Shadow } from "../../pieces/Pyramid";
import { COLOUR_NAMES, ColourFace, colourName, plastic, SizeFace } from "./faces";

const TREE = [2, 1, 0];

export function Tree({
  colour,
  missing,
  transform,
}: {
  colour: number;
  missing?: number;
  transform?: string;
}) {
  return (
    <g transform={transform}>
      <Shadow colour={plastic(colour)} size={2} />
      {TREE.map((size, level) => (
        <g key={size} transform={`translate(0 ${-riseIn(TREE, level)})`}>
          {size === missing ? (
            <Outline colour={plastic(colour)} size={size} />
          ) : (
            <MarkedPyramid name={colourName(colour)} size={size} />
          )}
        </g>
      ))}
    </g>
  );
}

const standing = (colour: number, size: number, x: number, y = 80) => (
  <g key={x} transform={`translate(${x} ${y}) scale(1.2)`}>
    <Shadow colour={plastic(colour)} size={size} />
    <MarkedPyramid name={colourName(colour)} size={size} />
  </g>
);

const dice = (colour: number, size: number, x: number) => (
  <>
    <FlatDie transform={`translate(${x} 52) rotate(-8)`}>
      <ColourFace face={colour} />
    </FlatDie>
    <FlatDie transform={`translate(${x + 50} 56) rotate(7)`}>
      <SizeFace face={size} />
    </FlatDie>
  </>
);

const sign = (text: string, x: number) => (
  <text x={x} y="64" font-size="22">
    {text}
  </text>
);

export const pictures = {
  tree: () => (
    <>
      {[0, 1, 2].map((size) => standing(0, size, 28 + 40 * size))}
      {sign("=", 148)}
      <Tree colour={0} transform="translate(188 92) scale(1.15)" />
      <Tree colour={1} missing={1} transform="translate(272 92) scale(1.15)" />
    </>
  ),
  roll: () => (
    <>
      {dice(2, 1, 70)}
      {sign("=", 176)}
      {standing(2, 1, 232)}
    </>
  ),
  bust: () => (
    <>
      {[standing(0, 2, 44), standing(1, 0, 90), standing(3, 1, 132)]}
      <circle cx="90" cy="64" r="25" fill="none" stroke="var(--danger)" stroke-width="3" />
      {dice(1, 2, 216)}
      <text x="240" y="100" font-size="15" fill="var(--danger-ink)">
        Bust!
      </text>
    </>
  ),
  rainbow: () => (
    <>{COLOUR_NAMES.map((_, colour) => standing(colour, (colour * 2) % 3, 52 + 54 * colour, 84))}</>
  ),
};
