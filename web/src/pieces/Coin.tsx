/** A coin for an SVG, round its origin. */
export function CoinShape() {
  return (
    <g>
      <circle r="9" fill="#ffcb3d" stroke="#a86a00" stroke-width="1.5" />
      <path d="M0-5V5M-4.3-2.5l8.6 5M4.3-2.5l-8.6 5" stroke="#a86a00" stroke-width="1.4" />
    </g>
  );
}

export function Coin() {
  return (
    <svg class="coin" viewBox="-10 -10 20 20" aria-hidden="true">
      <CoinShape />
    </svg>
  );
}
