export const FACES = ["peek", "swap", "set", "reset", "copy", "wild"];

const SIGNS: Record<string, string> = {
  peek: "M-11 0q11-13 22 0-11 13-22 0zM0-3a3 3 0 1 0 .01 0",
  swap: "M-9-4H9L4-9M9 4H-9l5 5",
  set: "M0-10-8 6H8zM-10 10h20",
  reset: "M8-3A8.5 8.5 0 1 0 7 5M9-10v7H2",
  copy: "M-3-3H9V9H-3zM-6 3h-3V-9H3v3",
  wild: "M3-11-7 2h6l-2 9L7-2H1z",
};

export function Sign({ face }: { face: string }) {
  return (
    <path
      d={SIGNS[face]}
      fill={face === "wild" ? "currentColor" : "none"}
      stroke="currentColor"
      stroke-width="2.2"
      stroke-linecap="round"
      stroke-linejoin="round"
    />
  );
}

export function Face({ face }: { face: string }) {
  return (
    <g style={{ color: face === "wild" ? "#ffd54a" : "#6ff3ff" }}>
      <g transform="translate(0 -4.5) scale(0.9)">
        <Sign face={face} />
      </g>
      <text y="15" font-size="8.5" font-weight="800" text-anchor="middle" fill="white">
        {face.toUpperCase()}
      </text>
    </g>
  );
}
