/** A coin for an SVG, round its origin. */
export function CoinShape() {
  return (
    <g stroke="#8f5a08">
      <circle cy="1.2" r="8.4" fill="#b9770e" />
      <circle cy="-0.6" r="8.4" fill="url(#brass)" />
      <circle cy="-0.6" r="6" fill="none" stroke-width="0.5" />
      <path d="M0-4.6v8M-3.5-2.6l7 4M3.5-2.6l-7 4" stroke-width="1.2" stroke-linecap="round" />
    </g>
  );
}

export function Coin() {
  return (
    <svg class="coin" viewBox="-10 -10 20 20.4" aria-hidden="true">
      <CoinShape />
    </svg>
  );
}
