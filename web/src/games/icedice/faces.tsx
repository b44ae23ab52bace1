// What the two dice show, in the order of the notation.

import { ColourMark, plastic as plasticNamed } from "../../pieces/marks";
import { Pyramid, SIZE_NAMES } from "../../pieces/Pyramid";

export const COLOUR_NAMES = ["red", "blue", "green", "yellow", "black"];
export const colourName = (colour: number) => COLOUR_NAMES[colour] ?? "wild";
export const plastic = (colour: number) => plasticNamed(colourName(colour));

const SIZES_ON_FACE = [[0], [1], [2], [0, 1], [0, 2], [1, 2]];

export const sizesOnFace = (face: number) => SIZES_ON_FACE[face] ?? [];
export const sizeFaceName = (face: number) =>
  sizesOnFace(face)
    .map((size) => SIZE_NAMES[size])
    .join(" or ");

export function ColourFace({ face }: { face: number }) {
  if (face < COLOUR_NAMES.length) {
    return (
      <g>
        <circle r="15" fill={plastic(face)} stroke="#0004" />
        <ColourMark name={colourName(face)} transform="scale(0.9)" />
      </g>
    );
  }
  return (
    <g>
      {COLOUR_NAMES.map((name, colour) => (
        <path
          key={name}
          d="M0 0-5-8 0-16 5-8z"
          fill={plastic(colour)}
          transform={`translate(0 1) rotate(${72 * colour})`}
        />
      ))}
    </g>
  );
}

export function SizeFace({ face }: { face: number }) {
  const sizes = sizesOnFace(face);
  const alone = sizes.length === 1;
  return (
    <g>
      {sizes.map((size, index) => {
        const x = alone ? 0 : -9.5 + 17.5 * index;
        return (
          <g key={size}>
            <Pyramid colour="#7fa3c4" size={size} x={x} y={7} scale={alone ? 0.5 : 0.47} />
            <text x={x} y="17" font-size="10" font-weight="900" text-anchor="middle" fill="#14304f">
              {"SML"[size]}
            </text>
          </g>
        );
      })}
    </g>
  );
}
