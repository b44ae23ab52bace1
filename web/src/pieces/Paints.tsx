import "./pieces.css";

/** The gradients that the pieces of every SVG on the page refer to. */
export function Paints() {
  return (
    <svg class="paints" aria-hidden="true">
      <linearGradient id="sheen" x1="0.2" x2="0.7" y2="1">
        <stop stop-color="white" stop-opacity="0.62" />
        <stop offset="0.45" stop-color="white" stop-opacity="0.06" />
        <stop offset="1" stop-color="white" stop-opacity="0.24" />
      </linearGradient>
      <radialGradient id="soft-shadow">
        <stop offset="0.35" stop-color="#06142a" stop-opacity="0.38" />
        <stop offset="1" stop-color="#06142a" stop-opacity="0" />
      </radialGradient>
      <linearGradient id="brass" x2="0.6" y2="1">
        <stop stop-color="#ffeb9e" />
        <stop offset="1" stop-color="#e9a21c" />
      </linearGradient>
    </svg>
  );
}
