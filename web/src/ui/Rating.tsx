/** One that rests on few games has a question mark. */
export const ratingText = (rating: number, isProvisional: boolean) =>
  `${rating}${isProvisional ? "?" : ""}`;

export function RatingChange({ change }: { change: number | null }) {
  if (change === null) return null;
  return (
    <span class={change < 0 ? "loss" : "gain"}>{change < 0 ? `−${-change}` : `+${change}`}</span>
  );
}
