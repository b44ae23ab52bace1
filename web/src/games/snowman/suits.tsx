import { PLASTIC } from "../../pieces/Pyramid";

const SUITS: Record<string, { colour?: string; sign: string }> = {
  suns: {
    colour: PLASTIC.red,
    sign: "M0-10l2.3 4.5 4.8-1.6-1.6 4.8L10 0 5.5 2.3l1.6 4.8-4.8-1.6L0 10l-2.3-4.5-4.8 1.6 1.6-4.8L-10 0l4.5-2.3-1.6-4.8 4.8 1.6z",
  },
  moons: { colour: "#3a3650", sign: "M3-9A9.2 9.2 0 1 0 9 4 7.4 7.4 0 0 1 3-9z" },
  crowns: { colour: PLASTIC.green, sign: "M-8 7-10-6l6 5 4-8 4 8 6-5-2 13z" },
  arms: { colour: PLASTIC.blue, sign: "M0-10q4 3 8 3v7q0 7-8 10-8-3-8-10v-7q4 0 8-3z" },
};

export const colourOf = (suit = "") => SUITS[suit]?.colour ?? "grey";

export function SuitSign({ suit }: { suit: string }) {
  return (
    <svg class="suit" viewBox="-10 -10 20 20" aria-hidden="true">
      <path d={SUITS[suit]?.sign} fill={colourOf(suit)} />
    </svg>
  );
}

/** For an SVG: what tells a snowman's owner, at its foot. */
export function SuitBadge({ suit }: { suit: string }) {
  return (
    <g transform="translate(-18 -18) scale(0.48)">
      <circle r="14" fill="white" stroke={colourOf(suit)} stroke-width="2" />
      <path d={SUITS[suit]?.sign} fill={colourOf(suit)} />
    </g>
  );
}
