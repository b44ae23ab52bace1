import { range } from "../../ui/words";
import { Figure, HotAir } from "./Figure";
import { colourOf } from "./suits";

export function Cover() {
  return (
    <>
      <linearGradient id="snowman-sky" x2="0" y2="1">
        <stop stop-color="#3b2f86" />
        <stop offset="1" stop-color="#d98ac9" />
      </linearGradient>
      <rect width="320" height="180" fill="url(#snowman-sky)" />
      {range(26).map((star) => (
        <circle
          key={star}
          cx={(star * 97) % 320}
          cy={(star * star * 23) % 120}
          r={0.6 + (star % 3) * 0.4}
          fill="#fff"
          opacity="0.8"
        />
      ))}
      <circle cx="160" cy="420" r="282" fill="#f4fbff" />
      <g transform="translate(36 168) rotate(-22)">
        <Figure colour={colourOf("moons")} height={1} />
      </g>
      <g transform="translate(104 156) rotate(-7) scale(1.7)">
        <Figure colour={colourOf("suns")} height={3} />
        <g transform="translate(31 -37) rotate(14)">
          <HotAir />
        </g>
      </g>
      <g transform="translate(222 156) rotate(10) scale(-1.6 1.6)">
        <ellipse rx="28" ry="6" fill={colourOf("arms")} opacity="0.4" />
        <Figure colour={colourOf("arms")} height={2} worried />
      </g>
      <g transform="translate(290 174) rotate(22) scale(-0.9 0.9)">
        <Figure colour={colourOf("crowns")} height={3} />
      </g>
    </>
  );
}
