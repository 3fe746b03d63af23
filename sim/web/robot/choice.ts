// What there is to connect to.
import type { Board } from "../../../hal/board";
import { boardWithUsbId } from "../../../hal/boards";
import type { Port } from "./port";

export interface Choice {
  name: string;
  port: Port;
}

/** Web Serial's `navigator.serial`. */
export interface Serial extends EventTarget {
  getPorts(): Promise<Port[]>;
  requestPort(): Promise<Port>;
}

function usbIdOf(port: Port): string | undefined {
  const { usbVendorId, usbProductId = 0 } = port.getInfo();
  return usbVendorId ? [usbVendorId, usbProductId].map((id) => id.toString(16).padStart(4, "0")).join(":") : undefined;
}

export const boardAtPort = (port: Port): Board | undefined => boardWithUsbId(usbIdOf(port));

function kindOf(port: Port): string {
  if (port.getInfo().bluetoothServiceClassId) return "Bluetooth port";
  return boardAtPort(port)?.name ?? (usbIdOf(port) ? `USB port ${usbIdOf(port)}` : "Serial port");
}

/** A page is not told a port's own name, so those of one kind are numbered. */
export function nameChoices(ports: Port[]): Choice[] {
  const kinds = ports.map(kindOf);
  return ports.map((port, at) => {
    const earlier = kinds.slice(0, at).filter((kind) => kind === kinds[at]).length;
    return { port, name: earlier ? `${kinds[at]} (${earlier + 1})` : kinds[at] };
  });
}
