import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { Played } from "../../../pieces/controls";
import { GLYPHS, type GlyphName } from "../shapes";

export function Glyph({ name }: { name: GlyphName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={GLYPHS[name]} />
    </svg>
  );
}

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  glyph: GlyphName;
  label: string;
  /** What is printed under the picture, where there is room for less than the label. */
  caption?: ComponentChildren;
  wasPlayed?: boolean;
}

/** A small square button with a picture. */
export function IconButton({ glyph, label, caption, wasPlayed, ...rest }: Props) {
  // Someone who speaks to their computer calls a button by what is printed on it.
  const isAnother = typeof caption === "string" && !label.includes(caption);
  return (
    <button
      type="button"
      class="ice-key"
      aria-label={isAnother ? `${caption}: ${label}` : label}
      title={label}
      {...rest}
    >
      <Glyph name={glyph} />
      {caption}
      {wasPlayed && <Played />}
    </button>
  );
}
