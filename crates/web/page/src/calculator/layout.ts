// Where the parts of a calculator lie, in tenths of a millimetre. The keys' own places come from the machine.

import type { Faceplate, Keycap } from "../engine/messages";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Key extends Keycap {
  /** The size of its lettering. */
  lettering: number;
  /** The area that takes a finger, with the legends below the key. */
  reach: Box;
}

export interface Layout {
  name: "hp67" | "hp67-sideways" | "hp97" | "hp97-folded" | "hp97-sideways";
  /** It is an HP-67. */
  isPocket: boolean;
  whole: Box;
  panels: Box[];
  glass: Box;
  power: Box;
  mode: Box;
  printer?: Box;
  paper?: Box;
  card: Box;
  nameplate?: Box;
  keys: Key[];
}

export const box = (x: number, y: number, width: number, height: number): Box => ({ x, y, width, height });

export function grown({ x, y, width, height }: Box, across: number, down = across): Box {
  return box(x - across, y - down, width + 2 * across, height + 2 * down);
}

function placed(key: Keycap, place: Box, lettering: number, gap: number, below: number): Key {
  const reach = box(place.x - gap / 2, place.y - below / 4, place.width + gap, place.height + below);
  return { ...key, ...place, lettering, reach };
}

const place = ({ x, y, width, height }: Box) => box(x, y, width, height);
const isOnLeft = (key: Keycap) => key.code > 9;

function hp67(keys: Keycap[]): Layout {
  return {
    name: "hp67",
    isPocket: true,
    whole: box(-20, 0, 850, 1585),
    panels: [box(18, 212, 774, 1288)],
    glass: box(18, 38, 774, 160),
    power: box(150, 238, 110, 40),
    mode: box(555, 238, 110, 40),
    card: box(30, 304, 750, 100),
    nameplate: box(18, 1508, 774, 46),
    keys: keys.map((key) => placed(key, place(key), 32, 50, 60)),
  };
}

/** On a phone held sideways the rows from ENTER down stand beside the rest, so that no key is out of sight. */
function hp67Sideways(keys: Keycap[]): Layout {
  const beside = (key: Keycap) =>
    key.y < 800
      ? box(key.x + 20, key.y - 50, key.width, key.height)
      : box(key.x + 830, key.y - 725, key.width, key.height);
  return {
    name: "hp67-sideways",
    isPocket: true,
    whole: box(0, 0, 1660, 806),
    panels: [box(38, 190, 774, 580), box(848, 36, 774, 734)],
    glass: box(38, 36, 774, 144),
    power: box(170, 205, 110, 40),
    mode: box(575, 205, 110, 40),
    card: box(50, 258, 750, 100),
    keys: keys.map((key) => placed(key, beside(key), 32, 50, 60)),
  };
}

function hp97(keys: Keycap[]): Layout {
  return {
    name: "hp97",
    isPocket: false,
    whole: box(0, -330, 2290, 1790),
    panels: [box(30, 330, 915, 1055), box(1070, 265, 1195, 1120)],
    glass: box(30, 50, 1130, 185),
    power: box(150, 445, 110, 40),
    mode: box(660, 445, 130, 40),
    printer: box(630, 375, 190, 40),
    paper: box(1480, -330, 620, 490),
    card: box(38, 530, 750, 105),
    nameplate: box(30, 1392, 2235, 52),
    keys: keys.map((key) =>
      isOnLeft(key) ? placed(key, place(key), 36, 45, 60) : placed(key, place(key), 48, 50, 50),
    ),
  };
}

/** On a phone the two blocks of keys stand one above the other, so that a finger can hit them. */
function hp97Folded(keys: Keycap[]): Layout {
  const fold = (key: Keycap) =>
    isOnLeft(key)
      ? placed(key, box(50 + (key.x - 60) * 1.3, 570 + (key.y - 660) * 0.95, 145, 78), 44, 50, 55)
      : placed(key, box(key.x - 1055, 1265 + (key.y - 300) * 0.83, key.width, key.height * 0.83 - 14), 50, 50, 55);
  return {
    name: "hp97-folded",
    isPocket: false,
    whole: box(0, 0, 1225, 2195),
    panels: [box(22, 195, 1181, 1040), box(22, 1245, 1181, 895)],
    glass: box(22, 30, 735, 150),
    power: box(130, 350, 110, 46),
    mode: box(505, 350, 130, 46),
    printer: box(425, 262, 190, 46),
    paper: box(775, 10, 420, 400),
    card: box(35, 432, 955, 120),
    nameplate: box(22, 2142, 1181, 48),
    keys: keys.map(fold),
  };
}

/** On a phone held sideways the switches and a strip of paper lie beside the display, and the keys are lower. */
function hp97Sideways(keys: Keycap[]): Layout {
  const lower = (key: Keycap) =>
    isOnLeft(key)
      ? placed(key, box(52 + (key.x - 60) * 1.2, 355 + (key.y - 660) * 0.95, 135, 78), 44, 45, 55)
      : placed(key, box(key.x + 20, 238 + (key.y - 300) * 0.74, key.width, key.height * 0.74 - 14), 50, 50, 51);
  return {
    name: "hp97-sideways",
    isPocket: false,
    whole: box(0, 0, 2300, 1040),
    panels: [box(22, 218, 1090, 802), box(1112, 218, 1166, 802), box(850, 14, 780, 192)],
    glass: box(22, 30, 812, 165),
    power: box(975, 138, 110, 46),
    mode: box(1365, 138, 130, 46),
    printer: box(1145, 62, 190, 46),
    paper: box(1680, 6, 570, 190),
    card: box(37, 230, 885, 112),
    keys: keys.map(lower),
  };
}

/** The shape of the window. */
export type Room = "ample" | "narrow" | "low";

export function layoutOf({ model, keys }: Faceplate, room: Room): Layout {
  const layouts =
    model === "67"
      ? { ample: hp67, narrow: hp67, low: hp67Sideways }
      : { ample: hp97, narrow: hp97Folded, low: hp97Sideways };
  return layouts[room](keys);
}

/** Lays an element of the page over a part of the drawing. */
export function layOver<E extends HTMLElement>(element: E, part: Box, { whole }: Layout): E {
  const percent = (length: number, of: number) => `${(100 * length) / of}%`;
  element.style.left = percent(part.x - whole.x, whole.width);
  element.style.top = percent(part.y - whole.y, whole.height);
  element.style.width = percent(part.width, whole.width);
  element.style.height = percent(part.height, whole.height);
  return element;
}
