import { pure } from "../ui/pure";

export const PLASTIC: Record<string, string> = {
  red: "#ec2d45",
  blue: "#1c82f0",
  green: "#1db556",
  yellow: "#ffc814",
  orange: "#ff8419",
  purple: "#9347e6",
  cyan: "#19cfe0",
  pink: "#ff7fc0",
  black: "#1a1d25",
};

export const SIZE_NAMES = ["small", "medium", "large"];

export const widthOf = (size: number) => 20 + 7 * size;
export const heightOf = (size: number) => 28 + 10 * size;

/** How far above the ground each pyramid of a stack stands. Sizes are given bottom first. */
export function riseIn(stack: number[], index: number): number {
  return stack.slice(0, index).reduce((rise, size) => rise + 0.46 * heightOf(size), 0);
}

interface Props {
  colour: string;
  size: number;
  x?: number;
  y?: number;
  scale?: number;
  opacity?: number;
}

/** A hollow plastic pyramid for an SVG, standing on its origin. Its pips tell its size. */
export function Pyramid({ colour, size, x = 0, y = 0, scale = 1, opacity = 0.74 }: Props) {
  const half = widthOf(size) / 2;
  const apex = `0,${-heightOf(size)}`;
  const [left, front] = [`${-half},${-0.2 * half}`, `${0.36 * half},${0.1 * half}`];
  const [right, back] = [`${half},${-0.34 * half}`, `${-0.3 * half},${-0.6 * half}`];
  const shade = (percent: number, towards = "black") =>
    `color-mix(in srgb, ${colour}, ${towards} ${percent}%)`;
  return (
    <g transform={`translate(${x} ${y}) scale(${scale})`} stroke-linejoin="round">
      <polygon points={`${left} ${front} ${right} ${back}`} fill={shade(25)} opacity="0.5" />
      <polygon points={`${apex} ${back} ${right}`} fill={colour} opacity="0.4" />
      <polygon points={`${apex} ${left} ${front}`} fill={shade(8, "white")} opacity={opacity} />
      <polygon points={`${apex} ${front} ${right}`} fill={shade(20)} opacity={opacity + 0.08} />
      <polygon
        points={`${apex} ${left} ${front}`}
        fill="url(#sheen)"
        opacity={opacity < 1 ? 1 : 0.4}
      />
      {opacity < 1 && (
        <path
          d={`M${-0.8 * half} ${-0.26 * half}L0 ${5 - heightOf(size)} ${0.8 * half} ${-0.36 * half}`}
          fill="none"
          stroke={shade(55, "white")}
          stroke-width="0.7"
          opacity="0.75"
        />
      )}
      <polyline points={`${apex} ${front}`} stroke="white" stroke-width="0.7" opacity="0.55" />
      <polygon
        points={`${apex} ${left} ${front} ${right}`}
        fill="none"
        stroke={shade(45, "var(--rim)")}
        stroke-width="0.8"
      />
      {SIZE_NAMES.slice(0, size + 1).map((name, pip) => (
        <ellipse
          key={name}
          cx={0.1 * half - 3.6 * pip}
          cy={-2.6 - 0.8 * pip}
          rx="1"
          ry="1.7"
          fill="white"
          opacity="0.85"
        />
      ))}
    </g>
  );
}

/** Pyramids on top of each other, bottom first. */
export function Stack({
  sizes,
  x = 0,
  y = 0,
  scale = 1,
  ...look
}: Omit<Props, "size"> & { sizes: number[] }) {
  return (
    <g transform={`translate(${x} ${y}) scale(${scale})`}>
      {sizes.map((size, index) => (
        <Pyramid key={size} {...look} size={size} y={-riseIn(sizes, index)} />
      ))}
    </g>
  );
}

/** The place where a pyramid is missing. */
export const Outline = pure(function Outline({ colour, size }: { colour: string; size: number }) {
  const half = widthOf(size) / 2 - 0.6;
  return (
    <path
      d={`M0 ${1 - heightOf(size)}L${-half} ${-0.2 * half} ${0.36 * half} ${0.1 * half} ${half} ${-0.34 * half}z`}
      fill="var(--surface)"
      fill-opacity="0.7"
      stroke={`color-mix(in srgb, ${colour} 55%, var(--rim))`}
      stroke-width="0.8"
      stroke-dasharray="2 2"
      stroke-linejoin="round"
    />
  );
});

/** Under a pyramid: its shadow, and the light that has come through it. */
export const Shadow = pure(function Shadow({ colour, size }: { colour: string; size: number }) {
  const half = widthOf(size) / 2;
  return (
    <>
      <ellipse cx="2" cy="-2" rx={1.4 * half} ry={0.5 * half} fill="url(#soft-shadow)" />
      <path
        d={`M${0.36 * half} ${0.1 * half}L${1.5 * half} ${0.16 * half} ${half} ${-0.34 * half}z`}
        fill={colour}
        opacity="0.3"
      />
    </>
  );
});
