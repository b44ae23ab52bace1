import { SEAT_COLOURS } from "../../board/game";
import { range } from "../../ui/words";
import { Figure } from "./Figure";
import { FISH_PATH } from "./shapes";

export function Cover() {
  const [orange = "", purple = "", teal = "", pink = ""] = SEAT_COLOURS;
  const fish = (colour: string, transform: string) => (
    <g transform={transform}>
      <path d={FISH_PATH} fill={colour} stroke="#fff" stroke-width="1.2" stroke-linejoin="round" />
      <circle cx="6" cy="11" r="1.3" fill="#fff" />
    </g>
  );
  return (
    <>
      <linearGradient id="icecool-wall" x2="0" y2="1">
        <stop stop-color="#4aa3ea" />
        <stop offset="1" stop-color="#c4e8ff" />
      </linearGradient>
      <rect width="320" height="120" fill="url(#icecool-wall)" />
      {range(5).map((row) => (
        <path
          key={row}
          d={`M0 ${24 * row}h320${range(8)
            .map((block) => `M${48 * block - 24 * (row % 2)} ${24 * row}v24`)
            .join("")}`}
          stroke="#fff7"
          stroke-width="1.5"
        />
      ))}
      <rect y="118" width="320" height="62" fill="#f6dcae" />
      <path d="M0 127h320M0 140h320M0 158h320" stroke="#dcb87e" />
      <path d="M-10 150 18 133h284l28 17" fill="none" stroke="#ff7a1a" stroke-width="2.5" />
      <path d="M208 119V62h66v57" fill="#1c5c94" />
      <path d="M208 119v-16h66v16" fill="#b4e8d3" />
      <path
        d="M208 120V62h66v58"
        fill="none"
        stroke="#ffc83d"
        stroke-width="7"
        stroke-linejoin="round"
      />
      {fish(orange, "translate(238 60) rotate(95) scale(1.3)")}
      {fish(teal, "translate(258 58) rotate(88) scale(1.3)")}
      {fish(pink, "translate(276 57) rotate(82) scale(1.3)")}
      <ellipse cx="150" cy="160" rx="26" ry="6" fill="#0002" />
      <path
        d="M84 160Q86 112 118 92"
        fill="none"
        stroke="#fff"
        stroke-width="5"
        stroke-linecap="round"
        stroke-dasharray="0 11"
      />
      <Figure colour={orange} transform="translate(134 112) rotate(28) scale(2.3)" />
      <ellipse cx="46" cy="165" rx="26" ry="5" fill="#0003" />
      <Figure colour={purple} isCatcher transform="translate(42 164) rotate(10) scale(1.9)" />
      <ellipse cx="272" cy="170" rx="22" ry="4" fill="#0003" />
      <Figure colour={teal} transform="translate(274 169) rotate(-14) scale(1.5)" />
    </>
  );
}
