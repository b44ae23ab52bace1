const PATHS = {
  back: "M14.5 5 7.5 12l7 7",
  close: "M6 6l12 12M18 6 6 18",
  help: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19M9.2 9.5a2.8 2.8 0 1 1 4.1 2.5c-.9.5-1.3 1-1.3 1.8M12 17v.1",
  people: "M12 4a4 4 0 1 0 .01 0M4.5 20c.8-3.5 3.5-5 7.5-5s6.7 1.5 7.5 5",
  time: "M12 3a9 9 0 1 0 .01 0M12 7.5V12l3 2",
  pause: "M8.5 5v14M15.5 5v14",
  undo: "M8.5 5 4 9.5 8.5 14M4.5 9.5H14a5 5 0 0 1 0 10h-3",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0C18 12 15 13 15 15z",
  friends:
    "M9 5a3.5 3.5 0 1 0 .01 0M2.5 20c.6-3.3 3-5 6.5-5s5.9 1.7 6.5 5M16 5.3a3.5 3.5 0 0 1 0 6.4M18.5 15.5c1.6.8 2.6 2.3 3 4.5",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  next: "m9.5 5 7 7-7 7",
  first: "m18 5-7 7 7 7M6 5v14",
  last: "m6 5 7 7-7 7M18 5v14",
  chart: "M4 4v16h16M8 14l4-5 3 3 5-6",
  play: "M8 5v14l11-7z",
  log: "M8 6.5h12M8 12h12M8 17.5h8M4 6.5v.1M4 12v.1M4 17.5v.1",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  link: "M10 14a4 4 0 0 0 5.7 0l3.3-3.3A4 4 0 0 0 13.3 5L12 6.3M14 10a4 4 0 0 0-5.7 0L5 13.3A4 4 0 0 0 10.7 19l1.3-1.3",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  edit: "m4 20 1-4L16 5l3 3L8 19zM14 7l3 3",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
