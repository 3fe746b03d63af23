// Everything whose size depends on the maze is placed here once, at start-up.
let top: usize = 0;

export function resetArena(): void {
  top = (__heap_base + 3) & ~3;
}

export function reserve<T>(count: i32): StaticArray<T> {
  const at = top;
  top = (top + count * sizeof<T>() + 3) & ~3;
  return changetype<StaticArray<T>>(at);
}

export function arenaBytes(): i32 {
  return i32(top);
}
