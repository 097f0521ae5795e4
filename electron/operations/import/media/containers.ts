// The outer layout of media files: enough to see where each part ends, and nothing of their codecs.

/** `end` is as the file states it, so it lies beyond a file that is cut short. */
export interface Part {
  name: string;
  start: number;
  content: number;
  end: number;
}

/** Programs that stream a WAV file cannot know its length, and state one near the largest. */
const UNKNOWN_RIFF_SIZE = 0x7fff_0000;

/** Of WAV and WebP. */
export function* riffChunks(bytes: Buffer): Iterable<Part> {
  for (let start = 12; start + 8 <= bytes.length;) {
    const size = bytes.readUInt32LE(start + 4);
    const end = size >= UNKNOWN_RIFF_SIZE ? bytes.length : start + 8 + size;
    yield { name: bytes.toString('latin1', start, start + 4), start, content: start + 8, end };
    start = end + (size % 2);
  }
}

/** Of MP4, M4A and AVIF: the outermost boxes, or those inside one. */
export function* mp4Boxes(bytes: Buffer, within = { content: 0, end: bytes.length }): Iterable<Part> {
  const limit = Math.min(within.end, bytes.length);
  for (let start = within.content; start + 8 <= limit;) {
    const stated = bytes.readUInt32BE(start);
    const isLarge = stated === 1 && start + 16 <= limit;
    const content = start + (isLarge ? 16 : 8);
    const end = isLarge ? start + Number(bytes.readBigUInt64BE(start + 8)) : stated === 0 ? limit : start + stated;
    if (end < content) return;
    yield { name: bytes.toString('latin1', start + 4, start + 8), start, content, end };
    start = end;
  }
}

/** `lengths` are those of a page's pieces of packets. A piece under 255 bytes ends its packet. */
export function* oggPages(bytes: Buffer): Iterable<Part & { lengths: Buffer }> {
  for (let start = 0; bytes.toString('latin1', start, start + 4) === 'OggS';) {
    const content = start + 27 + (bytes.at(start + 26) ?? 0);
    const lengths = bytes.subarray(start + 27, content);
    const end = lengths.reduce((sum, length) => sum + length, content);
    yield { name: 'OggS', start, content, end, lengths };
    start = end;
  }
}

export const WEBM_SEGMENT = '18538067';
/** Segment, Info, Tracks, TrackEntry, Cluster, Tags, Tag and SimpleTag (RFC 9559). */
const WEBM_PARENTS = new Set([WEBM_SEGMENT, '1549a966', '1654ae6b', 'ae', '1f43b675', '1254c367', '7373', '67c8']);

/**
 * Each is named by its id in hexadecimal, and followed by those inside it. The first set bit of an id or a size tells how
 * many bytes it takes. A size of all ones is unknown, as when the file was streamed.
 */
export function* webmElements(bytes: Buffer): Iterable<Part> {
  const widthAt = (at: number): number => Math.clz32(bytes[at]) - 23;
  for (let start = 0; start < bytes.length;) {
    const sizeAt = start + widthAt(start);
    const content = sizeAt + widthAt(sizeAt);
    const mask = 255 >> widthAt(sizeAt);
    const size = [bytes[sizeAt] & mask, ...bytes.subarray(sizeAt + 1, content)];
    const isUnknown = size.every((byte, place) => byte === (place === 0 ? mask : 255));
    const end = isUnknown ? bytes.length : content + size.reduce((sum, byte) => 256 * sum + byte);
    const name = bytes.toString('hex', start, sizeAt);
    yield { name, start, content, end };
    start = WEBM_PARENTS.has(name) ? content : end;
  }
}

/** What follows the ID3v2 tags at the start of an MP3 or FLAC file. Their sizes have seven bits to a byte. */
export function afterId3(bytes: Buffer): Buffer {
  if (bytes.toString('latin1', 0, 3) !== 'ID3') return bytes;
  const size = bytes.subarray(6, 10).reduce((sum, byte) => 128 * sum + byte, 0);
  const footer = bytes[5] & 0x10 ? 10 : 0;
  return afterId3(bytes.subarray(10 + size + footer));
}
