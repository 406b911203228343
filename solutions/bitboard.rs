//! The tuned solver: obstacles are bits, and a slide is one count of zeros.
//!
//! 1. **Masks.** Vector compares turn each row into a line of bits, and a bit transpose makes a
//!    line for each column. All lines have one length and lie in one array, padded with obstacles,
//!    so an edge is an obstacle like any other.
//! 2. **Slides.** The distance to the next obstacle is the number of trailing zeros in a word
//!    loaded at the robot's bit, and to the previous one the leading zeros of a word ending there.
//! 3. **Runs, not cells.** From anywhere in a run of free cells the robot reaches the same two
//!    ends, and from an end only the crossing run can lead anywhere new. So the breadth-first
//!    search is over runs, each named by its last cell and with two successors. The two runs
//!    through `R` are level 1, and the answer is the first level with a run that has `G` at an end.
//! 4. **No directions.** A cell has two bits in the array, one in its row and one in its column. A
//!    position holds both indices, that of the line to slide along first, so a turn swaps them.
//! 5. **No guessing.** Whether a run is new is close to a coin toss, which a branch predictor
//!    loses. So every run is written to the queue, and the tail advances by 0 or 1. Levels are not
//!    tracked either: they are counted once the goal is found.
//! 6. **A larger goal.** First a few whole levels are searched backward from `G`, and all their runs
//!    count as the goal. The forward search meets that much sooner. It must enter at the outermost
//!    level, so the two numbers of levels add up to the shortest route.
//! 7. **Tiny boards** have lines of 32 bits, and everything on the stack.
//!
//! Each run reached costs three slides, and a slide one step for every 56 cells. With V such runs
//! on a board whose longer side is N, this takes O(N² + VN/56) time and O(N²) space. AVX2 is chosen
//! at run time; [`portable`] is the same search with the masks built in ordinary registers.

use std::mem::MaybeUninit;

pub fn solution(board: &[String]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has every feature that `avx2::solve` enables.
        return unsafe { avx2::solve(board) };
    }
    portable(board)
}

/// The path for processors without AVX2.
pub fn portable(board: &[String]) -> i32 {
    solve(board, scan_words, swap_words)
}

/// The length of a line in bits: this on a tiny board, and else a multiple of the next.
const SHORT: usize = 32;
const SQUARE: usize = 128;

/// One word from each of four 64×64 bit matrices.
type Lanes = [u64; 4];

trait Swap: Fn(Lanes, Lanes, u32) -> (Lanes, Lanes) + Copy {}
impl<F: Fn(Lanes, Lanes, u32) -> (Lanes, Lanes) + Copy> Swap for F {}

/// `scan` and `swap` do what [`scan_words`] and [`swap_words`] do. This and all that it calls are
/// inlined, so that each path compiles them for its own instructions.
#[inline(always)]
fn solve(board: &[String], scan: impl Fn(&[u8], &mut [u8]) -> bool, swap: impl Swap) -> i32 {
    let (height, width) = (board.len(), board[0].len());
    let side = height.max(width);
    if side < SHORT {
        // Here three allocations would take longer than the search.
        const BYTES: usize = Masks::size(SHORT - 1, SHORT - 1, SHORT);
        let mut bytes = [u8::MAX; BYTES];
        let masks = Masks { bytes: &mut bytes, height, width, stride: SHORT };
        let mut queue = [MaybeUninit::uninit(); queue_size(SHORT - 1, SHORT - 1)];
        return solve_in(board, masks, &mut [NEW; BYTES * 4], &mut queue, scan_words, swap);
    }
    assert!(side < 1 << 15, "a bit index fits in 32 bits");
    let stride = (side + 1).next_multiple_of(SQUARE);
    let mut bytes = vec![u8::MAX; Masks::size(height, width, stride)];
    let (mut marks, mut queue) = (vec![NEW; bytes.len() * 4], Vec::with_capacity(queue_size(height, width)));
    let (masks, queue) = (Masks { bytes: &mut bytes, height, width, stride }, queue.spare_capacity_mut());
    solve_in(board, masks, &mut marks, queue, scan, swap)
}

#[inline(always)]
fn solve_in(
    board: &[String],
    mut masks: Masks,
    marks: &mut [u8],
    queue: &mut [MaybeUninit<u64>],
    scan: impl Fn(&[u8], &mut [u8]) -> bool,
    swap: impl Swap,
) -> i32 {
    let (mut start, mut goal, width) = (None, None, masks.width);
    let lines = masks.bytes[Masks::guard(masks.stride) / 8..].chunks_exact_mut(masks.stride / 8);
    for (row, (text, line)) in board.iter().zip(lines).enumerate() {
        assert!(text.len() == width, "rows have equal lengths");
        if scan(&text.as_bytes()[..width], line) {
            std::hint::cold_path();
            start = start.or_else(|| Some((row, text.find('R')?)));
            goal = goal.or_else(|| Some((row, text.find('G')?)));
        }
    }
    let start = masks.position(start.expect("a board has an R"));
    let goal = masks.position(goal.expect("a board has a G"));
    if !masks.can_stop_on(goal) {
        return -1;
    }
    if masks.stride == SHORT {
        masks.fill_short_columns();
    } else {
        masks.fill_columns(swap);
    }
    // SAFETY: both cells were found in the rows, and their bits are clear as they are not `D`.
    unsafe { search(&masks, marks, queue, start, goal) }
}

/// A cell's two bit indices: in the low half on the line to slide along, and in the high half on
/// the line that crosses it.
#[derive(Clone, Copy)]
struct Position(u64);

impl Position {
    fn bit(self) -> usize {
        self.0 as u32 as usize
    }

    fn turned(self) -> Self {
        Self(self.0.rotate_left(32))
    }
}

/// Lines of `stride` bits: a guard, the rows, a blocked line, the columns and another guard. A bit is clear only
/// for a free cell, and every line is longer than the board, so it ends in a set bit.
struct Masks<'a> {
    bytes: &'a mut [u8],
    height: usize,
    width: usize,
    stride: usize,
}

impl Masks<'_> {
    /// The bits of each guard: a whole line, and more than a word.
    const fn guard(stride: usize) -> usize {
        if stride < SQUARE { SQUARE } else { stride }
    }

    /// In bytes, with room to load a word from anywhere in the last guard.
    const fn size(height: usize, width: usize, stride: usize) -> usize {
        ((height + 1 + width) * stride + 2 * Self::guard(stride)) / 8 + size_of::<u64>()
    }

    /// The cell, facing along its row.
    #[inline(always)]
    fn position(&self, (row, column): (usize, usize)) -> Position {
        let in_row = Self::guard(self.stride) + row * self.stride + column;
        let in_column = Self::guard(self.stride) + (self.height + 1 + column) * self.stride + row;
        Position((in_column as u64) << 32 | in_row as u64)
    }

    #[inline(always)]
    fn is_blocked(&self, bit: usize) -> bool {
        self.bytes[bit / 8] >> (bit % 8) & 1 == 1
    }

    /// Whether anything is beside the cell.
    #[inline(always)]
    fn can_stop_on(&self, cell: Position) -> bool {
        let bit = cell.bit();
        let beside = [bit - 1, bit + 1, bit - self.stride, bit + self.stride];
        beside.into_iter().any(|bit| self.is_blocked(bit))
    }

    /// Transposes short lines a row at a time, with a lane for each column.
    #[inline(always)]
    fn fill_short_columns(&mut self) {
        let (lines, _) = self.bytes[SQUARE / 8..].as_chunks_mut::<4>();
        let mut columns = [u32::MAX; SHORT];
        for &row in lines[..self.height].iter().rev() {
            for (at, column) in columns.iter_mut().enumerate() {
                *column = *column << 1 | u32::from(u32::from_le_bytes(row) & 1 << at != 0);
            }
        }
        // The lanes beyond the width are all ones, as the guard is that they fall on.
        lines[self.height + 1..][..SHORT].copy_from_slice(&columns.map(u32::to_le_bytes));
    }

    /// Transposes the rows into the columns, in squares of 128 cells: a quarter in each lane.
    #[inline(always)]
    fn fill_columns(&mut self, swap: impl Swap) {
        let squares = self.stride / 128;
        let (lines, _) = self.bytes.as_chunks_mut::<16>();
        let (rows, columns) = lines[squares..].split_at_mut(self.height * squares);
        let columns = &mut columns[squares..][..self.width * squares];

        for top in (0..self.height).step_by(128) {
            for left in (0..self.width).step_by(128) {
                let read = |row: usize| {
                    let bits = rows.get((top + row) * squares + left / 128);
                    let bits = u128::from_le_bytes(*bits.unwrap_or(&[u8::MAX; 16]));
                    [bits as u64, (bits >> 64) as u64]
                };
                let mut words = [[0; 4]; 64];
                for (index, word) in words.iter_mut().enumerate() {
                    let (upper, lower) = (read(index), read(index + 64));
                    *word = [upper[0], upper[1], lower[0], lower[1]];
                }
                transpose(&mut words, swap);
                let mut write = |column: usize, upper: u64, lower: u64| {
                    if let Some(bits) = columns.get_mut((left + column) * squares + top / 128) {
                        *bits = (u128::from(lower) << 64 | u128::from(upper)).to_le_bytes();
                    }
                };
                for (index, word) in words.iter().enumerate() {
                    write(index, word[0], word[2]);
                    write(index + 64, word[1], word[3]);
                }
            }
        }
    }

    /// What one cell along a line adds to a position.
    #[inline(always)]
    fn step(&self) -> u64 {
        (self.stride as u64) << 32 | 1
    }

    /// # Safety
    ///
    /// The eight bytes from `byte` on must lie in the array.
    #[inline(always)]
    unsafe fn word(&self, byte: usize) -> u64 {
        debug_assert!(byte + 8 <= self.bytes.len());
        // SAFETY: the caller keeps the range in bounds, and the read needs no alignment.
        u64::from_le(unsafe { self.bytes.as_ptr().add(byte).cast::<u64>().read_unaligned() })
    }

    /// At least 56 bits, with this one lowest.
    #[inline(always)]
    fn bits_from(&self, bit: usize) -> u64 {
        let bytes = self.bytes[bit / 8..].first_chunk().expect("a word follows every line");
        u64::from_le_bytes(*bytes) >> (bit % 8)
    }

    /// The last cell of the run through `cell`.
    ///
    /// # Safety
    ///
    /// `cell` must be a free cell of the board. The result is then one too.
    #[inline(always)]
    unsafe fn last(&self, cell: Position) -> Position {
        let bit = cell.bit();
        // SAFETY: the cell lies before the last guard, which is longer than a word.
        let word = unsafe { self.word(bit / 8) } >> (bit % 8);
        let mut distance = word.trailing_zeros() as usize;
        if word == 0 {
            std::hint::cold_path();
            let mut byte = bit / 8;
            distance = loop {
                byte += 7;
                // SAFETY: no obstacle has been passed, so this word starts within the cell's line.
                match unsafe { self.word(byte) } {
                    0 => {}
                    word => break byte * 8 + word.trailing_zeros() as usize - bit,
                }
            };
        }
        Position(cell.0 + (distance as u64 - 1) * self.step())
    }

    /// The first cell of the run through `cell`.
    ///
    /// # Safety
    ///
    /// `cell` must be a free cell of the board. The result is then one too.
    #[inline(always)]
    unsafe fn first(&self, cell: Position) -> Position {
        let bit = cell.bit();
        // SAFETY: the cell lies after the first guard, which is longer than a word.
        let word = unsafe { self.word(bit / 8 - 7) } << (7 - bit % 8);
        let mut distance = word.leading_zeros() as usize;
        if word == 0 {
            std::hint::cold_path();
            let mut byte = bit / 8 - 7;
            distance = loop {
                byte -= 7;
                // SAFETY: no obstacle has been passed, so this word ends within the cell's line.
                match unsafe { self.word(byte) } {
                    0 => {}
                    word => break bit - byte * 8 - word.ilog2() as usize,
                }
            };
        }
        Position(cell.0 - (distance as u64 - 1) * self.step())
    }
}

/// Transposes each lane by swapping blocks across the diagonal, at every size from 32 down to 1.
#[inline(always)]
fn transpose(words: &mut [Lanes; 64], swap: impl Swap) {
    for first in 0..8 {
        swap_among_eight::<8>(&mut words[first..], swap);
    }
    for first in 0..8 {
        swap_among_eight::<1>(&mut words[first * 8..], swap);
    }
}

/// Takes eight words, which is as many as stay in registers, through three block sizes.
#[inline(always)]
fn swap_among_eight<const SPACING: usize>(words: &mut [Lanes], swap: impl Swap) {
    for stage in 0..3 {
        let distance = 4 >> stage;
        let size = distance * SPACING;
        for pair in 0..4 {
            let upper = pair + pair / distance * distance;
            let (upper, lower) = (upper * SPACING, upper * SPACING + size);
            (words[upper], words[lower]) = swap(words[upper], words[lower], size as u32);
        }
    }
}

/// `size` ones, then `size` zeros, repeated.
#[inline(always)]
fn low_blocks(size: u32) -> u64 {
    u64::MAX / ((1 << size) + 1)
}

/// Exchanges the high blocks of `size` bits in `upper` with the low ones in `lower`.
#[inline(always)]
fn swap_words(mut upper: Lanes, mut lower: Lanes, size: u32) -> (Lanes, Lanes) {
    for (upper, lower) in upper.iter_mut().zip(&mut lower) {
        let difference = (*upper >> size ^ *lower) & low_blocks(size);
        *upper ^= difference << size;
        *lower ^= difference;
    }
    (upper, lower)
}

/// A run's mark. The first two are also what the queue grows by when the run is reached.
const SEEN: u8 = 0;
const NEW: u8 = 1;
const GOAL: u8 = 2;

/// Each of a run's slides waits for the one before it, so those of several runs are made side by side.
const BATCH: usize = 4;

/// A run costs more backward than forward, so the goal grows only to one run for so many cells.
const CELLS_FOR_EACH_GOAL: usize = 400;

/// Room for every run of every line, and for one that is written but not kept.
const fn queue_size(height: usize, width: usize) -> usize {
    height * width.div_ceil(2) + width * height.div_ceil(2) + 1
}

/// # Safety
///
/// `start` and `goal` must be free cells of the board, and all of `marks` must be `NEW`.
#[inline(always)]
unsafe fn search(
    masks: &Masks,
    marks: &mut [u8],
    queue: &mut [MaybeUninit<u64>],
    start: Position,
    goal: Position,
) -> i32 {
    // An obstacle lies between any two runs, so half of the last cell's index tells them apart.
    assert!(marks.len() >= masks.bytes.len() * 8 / 2 && queue.len() >= queue_size(masks.height, masks.width));
    // SAFETY: the start is a free cell.
    let starts = unsafe { [masks.last(start), masks.last(start.turned())] };
    // SAFETY: the goal is a free cell.
    let Some(backward) = (unsafe { mark_goals(masks, marks, queue, starts, goal) }) else { return -1 };

    for (slot, run) in queue.iter_mut().zip(starts) {
        if std::mem::replace(&mut marks[run.bit() / 2], SEEN) == GOAL {
            return 1 + backward;
        }
        slot.write(run.0);
    }

    let mut queue = Queue { slots: queue.as_mut_ptr().cast(), head: 0, tail: 2 };
    while queue.head < queue.tail {
        // SAFETY: that many runs are waiting, and the sizes were checked above.
        let is_found = unsafe {
            match queue.tail - queue.head {
                BATCH.. => queue.advance::<BATCH>(masks, marks),
                _ => queue.advance::<1>(masks, marks),
            }
        };
        if is_found {
            // SAFETY: the slots before `head` have been written.
            return count_levels(unsafe { std::slice::from_raw_parts(queue.slots, queue.head) }) + 1 + backward;
        }
    }
    -1
}

/// Marks the runs that end on the goal, and those of some whole levels before them. Gives the number of
/// those levels, or nothing if no run of `starts` can ever be among them.
///
/// # Safety
///
/// `goal` must be a free cell of the board.
#[inline(always)]
unsafe fn mark_goals(
    masks: &Masks,
    marks: &mut [u8],
    found: &mut [MaybeUninit<u64>],
    starts: [Position; 2],
    goal: Position,
) -> Option<i32> {
    let mut count = 0;
    for goal in [goal, goal.turned()] {
        if masks.is_blocked(goal.bit() - 1) || masks.is_blocked(goal.bit() + 1) {
            // SAFETY: the goal is a free cell.
            let run = unsafe { masks.last(goal) };
            marks[run.bit() / 2] = GOAL;
            found[count].write(run.0);
            count += 1;
        }
    }
    let enough = masks.height * masks.width / CELLS_FOR_EACH_GOAL;
    let mut finished = 0;
    let mut levels = 0;
    while count < enough && starts.iter().all(|run| marks[run.bit() / 2] != GOAL) {
        let level = finished..count;
        if level.is_empty() {
            return None;
        }
        finished = count;
        levels += 1;
        for at in level {
            // SAFETY: the slot is below `count`, and holds a run's last cell.
            let last = Position(unsafe { found[at].assume_init() });
            // SAFETY: that cell is free.
            let mut cell = unsafe { masks.first(last) };
            while cell.bit() <= last.bit() {
                let length = (last.bit() + 1 - cell.bit()).min(56);
                // A crossing run ends in this one wherever a neighbouring line has an obstacle.
                let beside = masks.bits_from(cell.bit() - masks.stride) | masks.bits_from(cell.bit() + masks.stride);
                let mut stops = beside & ((1 << length) - 1);
                while stops != 0 {
                    let stop = Position(cell.0 + u64::from(stops.trailing_zeros()) * masks.step());
                    // SAFETY: the stop lies in the run, so it is free.
                    let before = unsafe { masks.last(stop.turned()) };
                    found[count].write(before.0);
                    count += usize::from(std::mem::replace(&mut marks[before.bit() / 2], GOAL) == NEW);
                    stops &= stops - 1;
                }
                cell.0 += length as u64 * masks.step();
            }
        }
    }
    Some(levels)
}

/// Each slot from `head` up to `tail` holds a run's last cell. Each before `head` holds what the
/// tail was when its run was finished.
struct Queue {
    slots: *mut u64,
    head: usize,
    tail: usize,
}

impl Queue {
    /// Finishes `COUNT` runs, or stops at the one that leads to the goal and says so.
    ///
    /// # Safety
    ///
    /// That many must be waiting, `marks` must cover the masks, and the slots must hold every run.
    #[inline(always)]
    unsafe fn advance<const COUNT: usize>(&mut self, masks: &Masks, marks: &mut [u8]) -> bool {
        let mut batch = [[Position(0); 2]; COUNT];
        for (offset, runs) in batch.iter_mut().enumerate() {
            // SAFETY: the slot is below `tail`, and a run's last cell is free.
            *runs = unsafe {
                let last = Position(self.slots.add(self.head + offset).read());
                [masks.last(last.turned()), masks.last(masks.first(last).turned())]
            };
        }
        for runs in batch {
            // Reading both marks before writing either spares a wait on the store. If the two runs are
            // one, this run is a single cell and was reached from it, so both reads give `SEEN`.
            // SAFETY: `marks` covers every bit of the masks.
            let found = runs.map(|run| unsafe { *marks.get_unchecked(run.bit() / 2) });
            if (found[0] | found[1]) & GOAL != 0 {
                return true;
            }
            for (run, mark) in runs.into_iter().zip(found) {
                // SAFETY: the mark was just read. The tail advances once for each run of the board, so
                // it stays below the capacity.
                unsafe {
                    *marks.get_unchecked_mut(run.bit() / 2) = SEEN;
                    self.slots.add(self.tail).write(run.0);
                }
                self.tail += usize::from(mark);
            }
            // SAFETY: `head` is below `tail`. The slot is not read as a run again.
            unsafe { self.slots.add(self.head).write(self.tail as u64) };
            self.head += 1;
        }
        false
    }
}

/// The level of the run that follows those finished. The last run of a level tells where the next level ends.
fn count_levels(finished: &[u64]) -> i32 {
    let (mut levels, mut end) = (1, 2);
    while let Some(&next_end) = finished.get(end - 1) {
        levels += 1;
        end = next_end as usize;
    }
    levels
}

/// Clears the bit of each free cell of `text` in `line`, and tells whether it holds `R` or `G`.
///
/// Eight cells are read at a time. Of the four characters, `D` alone has bit 1 clear, and `R` and
/// `G` alone have both bit 1 and bit 6 set.
#[inline(always)]
fn scan_words(text: &[u8], line: &mut [u8]) -> bool {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers bit 0 of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut marks = 0;
    let mut scan = |cells: [u8; 8]| {
        let cells = u64::from_le_bytes(cells);
        marks |= cells >> 1 & cells >> 6;
        ((!cells >> 1 & EACH_BYTE).wrapping_mul(GATHER) >> 56) as u8
    };
    let (chunks, rest) = text.as_chunks::<8>();
    for (bits, &cells) in line.iter_mut().zip(chunks) {
        *bits = scan(cells);
    }
    let padding = u64::from_le_bytes([b'D'; 8]);
    let last = match rest.first_chunk::<4>().zip(rest.last_chunk::<4>()) {
        // Two loads that overlap are quicker than a loop.
        Some((&front, &back)) => {
            let [front, back] = [front, back].map(|cells| u64::from(u32::from_le_bytes(cells)));
            front | back << (8 * (rest.len() - 4)) | padding << (8 * rest.len())
        }
        None => rest.iter().rfold(padding, |word, &cell| word << 8 | u64::from(cell)),
    };
    line[chunks.len()] = scan(last.to_le_bytes());
    marks & EACH_BYTE != 0
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::Lanes;

    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
    pub fn solve(board: &[String]) -> i32 {
        super::solve(board, |text, line| scan(text, line), |upper, lower, size| swap(upper, lower, size))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn swap(upper: Lanes, lower: Lanes, size: u32) -> (Lanes, Lanes) {
        // SAFETY: both types are 32 bytes of plain integers.
        let [upper, lower] = unsafe { transmute::<[Lanes; 2], [__m256i; 2]>([upper, lower]) };
        let low = _mm256_set1_epi64x(super::low_blocks(size) as i64);
        let size = _mm_cvtsi32_si128(size as i32);
        let difference = _mm256_xor_si256(_mm256_srl_epi64(upper, size), lower);
        let difference = _mm256_and_si256(difference, low);
        let upper = _mm256_xor_si256(upper, _mm256_sll_epi64(difference, size));
        let lower = _mm256_xor_si256(lower, difference);
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<[__m256i; 2], [Lanes; 2]>([upper, lower]) }.into()
    }

    /// Scans 32 cells at a time.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn scan(text: &[u8], line: &mut [u8]) -> bool {
        let Some(last) = text.last_chunk::<32>() else {
            return super::scan_words(text, line);
        };
        let obstacle = _mm256_set1_epi8(b'D' as i8);
        let mut highest = obstacle;
        let mut scan = |cells: &[u8; 32]| {
            // SAFETY: the reference covers the 32 bytes, and this load needs no alignment.
            let cells = unsafe { _mm256_loadu_si256(cells.as_ptr().cast()) };
            highest = _mm256_max_epi8(highest, cells);
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(cells, obstacle)) as u32
        };
        let (chunks, rest) = text.as_chunks::<32>();
        let (words, _) = line.as_chunks_mut::<4>();
        for (bits, cells) in words.iter_mut().zip(chunks) {
            *bits = scan(cells).to_le_bytes();
        }
        // The last load ends at the row's end, so it overlaps cells that are shifted out here.
        let padded = u64::MAX << 32 | u64::from(scan(last));
        words[chunks.len()] = ((padded >> (32 - rest.len())) as u32).to_le_bytes();
        // Only `G` and `R` sort after `D`.
        _mm256_movemask_epi8(_mm256_cmpgt_epi8(highest, obstacle)) != 0
    }
}
