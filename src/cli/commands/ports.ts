import { listPorts } from '../../lines/ports.js';
import { printColumns } from '../print.js';

export async function ports({ json }: { readonly json?: boolean }): Promise<void> {
  const found = await listPorts();
  if (json) console.log(JSON.stringify(found));
  else if (found.length > 0) printColumns(found.map(({ path, description }) => [path, description]));
  else console.log('No serial port was found. Plug in an adapter, or try: stratego --against recruit');
}
