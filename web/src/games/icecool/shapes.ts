// Paths on a grid of 24 by 24, for SVG and for the canvas renderer.

export const FISH_PATH = "M1 12C5 4.5 13 5 17.5 10.3L23 6.5v11l-5.5-3.8C13 19 5 19.5 1 12z";

export const STAR_PATH = "m12 2 3 6.6 7.2.8-5.4 4.9 1.5 7.1-6.3-3.6-6.3 3.6 1.5-7.1L1.8 9.4 9 8.6z";

export const GLYPHS = {
  slide: "M12 21V4M7 9l5-5 5 5",
  left: "M17 21v-6c0-5-4-8-12-8M9 3 5 7l4 4",
  right: "M7 21v-6c0-5 4-8 12-8M15 3l4 4-4 4",
  jump: "M3 19C5 1 18 1 20 18M16 15l4 4 3-5M12 21v-7",
  doors: "M4 8V4h5v4M15 8V4h5v4M4 18v2h5v-2M15 18v2h5v-2M2 13h20M19 10l3 3-3 3",
  bounce: "M3 3h18M4 20 11 6l8 13M14 18l5 2 1-5",
  skate: "M6 3h6v6l7 3v4H6zM3 21h16l2-2M9 16v5M16 16v5",
  fish: FISH_PATH,
  cards: "M9 4h11v15H9zM6 7 3 8l3 13 6-1",
  line: "M3 5h18M12 21V10M8 14l4-4 4 4",
  overhead: "M4 4h16v16H4zM4 10h10V4M14 10v10M14 14h6",
  tilted: "m12 3 9 5v8l-9 5-9-5V8zM3 8l9 5 9-5M12 13v8",
  replay: "M4 12a8 8 0 1 0 3-6.2L4 8.5M4 4v4.5h4.5M11 9.5v5l4-2.5z",
  earlier: "M14.5 5 7.5 12l7 7",
  later: "m9.5 5 7 7-7 7",
  zoom: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21M8 10.5h5M10.5 8v5",
  close: "M6 6l12 12M18 6 6 18",
  end: "m4 13 5 5L20 6",
};

export type GlyphName = keyof typeof GLYPHS;
