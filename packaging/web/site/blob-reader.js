// Reads pieces of a blob without waiting, as the program's files must be read.

const blockSize = 8 << 20;
const mostBlocks = 12;

/** The one way to read a blob without waiting on the page's thread, and many times slower than the others. */
function readAsText(blob, target, offset) {
  // The byte in front keeps the piece's own first bytes from being taken for a byte order mark.
  const address = URL.createObjectURL(new Blob(["-", blob]));
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType("text/plain; charset=x-user-defined"); // one character for each byte
  try {
    request.send();
  } finally {
    URL.revokeObjectURL(address);
  }
  const text = request.responseText;
  for (let index = 1; index < text.length; ++index) target[offset + index - 1] = text.charCodeAt(index);
  return text.length - 1;
}

/** Each read asks for its block and the next ones in the background, so most reads find their bytes in memory. */
export class BlobReader {
  #blob;
  #blocks = new Map(); // by index, from the least to the most recently wanted

  constructor(blob) {
    this.#blob = blob;
  }

  /** Copies up to `count` bytes from `first` on into `target`, and returns how many. */
  read(target, offset, count, first) {
    let done = 0;
    for (let copied = -1; done < count && copied !== 0; done += copied)
      copied = this.#readInBlock(target, offset + done, count - done, first + done);
    return done;
  }

  forget() {
    this.#blocks.clear();
  }

  #readInBlock(target, offset, count, first) {
    const index = Math.floor(first / blockSize);
    const start = index * blockSize;
    const end = Math.min(first + count, start + blockSize);
    const [{ bytes }] = [index, index + 1, index + 2].map((wanted) => this.#want(wanted));
    if (!bytes) return readAsText(this.#blob.slice(first, end), target, offset);
    const piece = bytes.subarray(first - start, end - start);
    target.set(piece, offset);
    return piece.length;
  }

  #want(index) {
    const block = this.#blocks.get(index) ?? this.#fetch(index);
    this.#blocks.delete(index);
    this.#blocks.set(index, block);
    if (this.#blocks.size > mostBlocks) this.#blocks.delete(this.#blocks.keys().next().value);
    return block;
  }

  #fetch(index) {
    const block = { bytes: null };
    this.#blob
      .slice(index * blockSize, (index + 1) * blockSize)
      .arrayBuffer()
      .then((buffer) => {
        block.bytes = new Int8Array(buffer);
      })
      .catch(() => {}); // a read of this block then fails by itself
    return block;
  }
}
