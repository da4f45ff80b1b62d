// Where things are on a lesson's screen at 1366×768.

export const FIRST_SLIDER = { middle: [1220, 148], rightEnd: [1360, 148] };
export const PRESETS_MENU = { button: [1052, 26], save: [1070, 66], open: [1070, 96] };
export const EXPORT_MENU = { button: [1148, 26], csv: [1170, 94], png: [1170, 154] };
export const SECOND_PLOT_MENU = { button: [1037, 465], csv: [1090, 502] };
export const CONSTANTS_TAB = [795, 83];
export const CODE = { tab: [1218, 83], editor: [1200, 260] };
export const FIND_G = { dataTab: [1230, 83], record: [811, 273] };
export const EDITOR = [1200, 260];
export const NEW_WORLD = [290, 178];
export const TUNE = { dataTab: [1280, 83], view: [1157, 122], search: [1140, 612], apply: [1135, 728] };
export const REPORT = { button: [1195, 273], name: [600, 275], save: [440, 527] };
export const CLIP = { item: [1000, 214], save: [512, 470] };
