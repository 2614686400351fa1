import type { SerialPort } from 'serialport';
import { loadNow } from '../base/load.js';

/** The package's index would also load a dozen parsers that we do not use. */
export function loadSerialPort(): typeof SerialPort {
  return loadNow<{ SerialPort: typeof SerialPort }>('serialport/dist/serialport.js').SerialPort;
}
