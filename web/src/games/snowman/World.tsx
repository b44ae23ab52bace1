// Deep space, with the comet's tail streaming away behind the board.

import { Sky, Specks } from "../../board/World";

export function World() {
  return (
    <>
      <Sky colours={["--sky-top", "--sky-middle", "--sky-foot"]} />
      <radialGradient id="nebula">
        <stop style={{ stopColor: "var(--nebula)" }} />
        <stop offset="1" stop-color="#ff8ad8" stop-opacity="0" />
      </radialGradient>
      <linearGradient id="tail" x1="0" y1="1" x2="1" y2="0">
        <stop offset="0.2" stop-color="#e8faff" stop-opacity="0" />
        <stop offset="0.45" stop-color="#e8faff" stop-opacity="0.6" />
        <stop offset="1" stop-color="#8fdcff" stop-opacity="0" />
      </linearGradient>
      <ellipse cx="150" cy="820" rx="620" ry="420" fill="url(#nebula)" />
      <ellipse cx="1450" cy="760" rx="520" ry="330" fill="url(#nebula)" />
      <Specks count={260} bottom={1000} size={2.6} />
      <g fill="url(#tail)">
        <path d="M420 240 1500-260 1800 420 900 900z" opacity="0.5" />
        <path d="M560 260 1700-120 1000 420z" opacity="0.6" />
        <path d="M800 560 1750 200 960 800z" opacity="0.6" />
      </g>
      <g transform="translate(96 330) rotate(-18)">
        <circle r="44" fill="#ffb27a" />
        <path d="M-41-16h82M-44 2h88M-36 24h72" stroke="#e7835c" stroke-width="7" />
        <path
          d="M-42-9C-110 0-90 20 0 20S110 0 42-9"
          fill="none"
          stroke="#ffe9c7"
          stroke-width="7"
        />
      </g>
      <g transform="translate(1470 860)">
        <circle r="74" fill="#8e7be0" />
        <path
          d="M-30-30a14 14 0 1 0 .1 0M24 6a20 20 0 1 0 .1 0M14-52a8 8 0 1 0 .1 0"
          fill="#7562c9"
        />
      </g>
    </>
  );
}
