/** Places in a grid of three by three, in reading order. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Each value has its own ink, so that equal dice catch the eye. */
const INKS = ["#d3203a", "#0f62c4", "#0c7f45", "#7a35c9", "#b85a00", "#14304f"];

export function Pips({ value, ink }: { value: number; ink?: string }) {
  return (
    <g fill={ink ?? INKS[value - 1]}>
      {PIPS[value - 1]?.map((pip) => (
        <circle
          key={pip}
          cx={10 * (pip % 3) - 10}
          cy={10 * Math.floor(pip / 3) - 10}
          r={value === 1 ? 5.5 : 3.9}
        />
      ))}
    </g>
  );
}
