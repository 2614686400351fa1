/** `serial-stratego/link`: messages over any bad line, once and in order. See docs/library.md. */

export type { Color } from '../base/color.js';
export { Link, type LinkEvent, type LinkHealth, type LinkOptions, MAX_MESSAGE_BYTES } from '../link/link.js';
export { DEFAULT_MARKERS, type Markers, parseMarkers } from '../link/markers.js';
export type { Pacing, Via } from '../link/pacing.js';
