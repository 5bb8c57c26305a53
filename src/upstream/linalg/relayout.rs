//! Operations that cut a tensor into tiles, or put tiles together.

use crate::asm::brief;
use crate::ir::constant::DYNAMIC;
use crate::upstream::interfaces::sizes::{
    constant, distinct_dimensions, mixed, permuted, require_compatible_shape, times,
};
use crate::verify::{Integers, Known, Shaped, Subject, Verdict, counted, require, size, sizes};

/// `pack` and `unpack`, between the fields `plain` and `packed`.
pub fn pack(op: &Subject, plain: &str, packed: &str) -> Verdict {
    let (plain, packed) = (op.ranked(plain)?, op.ranked(packed)?);
    let (tiles, tiled) =
        (mixed(op, "static_inner_tiles", "inner_tiles")?, op.integers("inner_dims_pos")?);
    let mut values = op.values("inner_tiles")?;
    let mut or_constant = |&tile: &i64| {
        if tile == DYNAMIC { values.next().and_then(constant).unwrap_or(DYNAMIC) } else { tile }
    };
    let known_tiles: Integers = tiles.iter().map(&mut or_constant).collect();
    require!(!known_tiles.contains(&0), "cannot have tiles of size 0");
    distinct_dimensions("inner_dims_pos", &tiled, plain.rank())?;
    require!(
        tiles.len() == tiled.len(),
        "tiles {}, but has {}",
        counted(tiled.len(), "dimension"),
        counted(tiles.len(), "tile size")
    );
    let mut shape = Integers::from(plain.shape);
    for (&dimension, &tile) in tiled.iter().zip(&tiles) {
        let size = &mut shape[dimension as usize];
        *size = if *size == DYNAMIC || tile < 0 {
            DYNAMIC
        } else {
            (*size as u64).div_ceil(tile as u64) as i64
        };
    }
    let mut order = op.integers("outer_dims_perm")?;
    if order.is_empty() {
        order.extend(0..plain.rank() as i64);
    }
    let mut shape = permuted("outer_dims_perm", &order, &shape)?;
    shape.extend_from_slice(&tiles);
    // Earlier releases allow more tiles than are needed.
    if !op.is_current() && shape.len() == packed.rank() {
        shape[..plain.rank()].fill(DYNAMIC);
    }
    require_compatible_shape(packed, "packed tensor", &shape)?;
    // The sizes agree, so this finds a `?` on one side alone.
    let inner = &packed.shape[plain.rank()..];
    require!(
        inner == &tiles[..] || !op.is_current(),
        at = packed,
        "has the tile sizes {}, but {packed} ends in {}",
        sizes(&tiles),
        sizes(inner)
    );
    if op.name() == "unpack" {
        return Ok(());
    }
    if let Some(padding) = op.optional("padding_value")? {
        require!(
            op.same(padding.ty, plain.element),
            at = padding,
            "needs {} as its padding value, but has {padding}",
            brief(plain.element)
        );
        return Ok(());
    }
    let mut counts = Integers::from(plain.shape);
    order
        .iter()
        .zip(packed.shape)
        .for_each(|(&dimension, &count)| counts[dimension as usize] = count);
    for (&dimension, &tile) in tiled.iter().zip(&known_tiles) {
        let extent = plain.shape[dimension as usize];
        let divisor = if tile == DYNAMIC { counts[dimension as usize] } else { tile };
        require!(
            extent == DYNAMIC || divisor <= 0 || extent % divisor == 0,
            code = InvalidOperation,
            at = plain,
            help = "add a `padding_value(…)` to fill the last tile",
            "cannot cut the size {extent} of {plain} into whole tiles of {}",
            size(tile)
        );
    }
    Ok(())
}

/// The sizes of Winograd's algorithm `F(m, r)`.
struct Winograd {
    /// The size `m` of a tile of the output.
    output: i64,
    /// The size `r` of the filter.
    filter: i64,
    /// The size of a tile of the input.
    tile: i64,
}

fn winograd(op: &Subject) -> Verdict<Winograd> {
    let (output, filter) =
        op.case("fmr")?.strip_prefix("F_").and_then(|it| it.split_once('_')).known()?;
    let (output, filter): (u8, u8) = output.parse().ok().zip(filter.parse().ok()).known()?;
    let (output, filter) = (i64::from(output.max(1)), i64::from(filter));
    Ok(Winograd { output, filter, tile: output + filter - 1 })
}

fn dimensions<const RANK: usize>(tensor: Shaped) -> Verdict<[i64; RANK]> {
    tensor.shape.try_into().ok().known()
}

pub fn winograd_filter(op: &Subject) -> Verdict {
    let (filter, Winograd { filter: size, tile, .. }) = (op.ranked("filter")?, winograd(op)?);
    let [filters, height, width, channels] = dimensions(filter)?;
    require!(
        [[size, size], [size, 1], [1, size]].contains(&[height, width]),
        at = filter,
        "needs a filter of {size}x{size}, {size}x1 or 1x{size}, but has {filter}"
    );
    let [height, width] = [height, width].map(|it| if it == size { tile } else { 1 });
    require_compatible_shape(op.ranked("output")?, "output", &[height, width, channels, filters])
}

pub fn winograd_input(op: &Subject) -> Verdict {
    let (output, sizes) = (op.ranked("output")?, winograd(op)?);
    let ([batch, height, width, channels], [tile_height, tile_width, ..]) =
        (dimensions(op.ranked("input")?)?, dimensions::<6>(output)?);
    // A tile of size 1 means that the dimension is not transformed.
    let [(tile_height, rows), (tile_width, columns)] = [(height, tile_height), (width, tile_width)]
        .map(|(size, tile)| match (size, tile) {
            (DYNAMIC, _) => (sizes.tile, DYNAMIC),
            (_, 1) => (1, size),
            _ => (sizes.tile, (size - (sizes.filter - 1)) / sizes.output),
        });
    require_compatible_shape(
        output,
        "output",
        &[tile_height, tile_width, rows, columns, batch, channels],
    )
}

pub fn winograd_output(op: &Subject) -> Verdict {
    let (value, sizes) = (op.ranked("value")?, winograd(op)?);
    let [tile_height, tile_width, rows, columns, batch, filters] = dimensions(value)?;
    let extent = |tile: i64, count: i64| -> Verdict<i64> {
        if tile == DYNAMIC || count == DYNAMIC {
            return Ok(DYNAMIC);
        }
        require!(
            tile == 1 || tile == sizes.tile,
            at = value,
            "needs tiles of size {} or 1, but has {value}",
            sizes.tile
        );
        Ok(if tile == 1 { count } else { times(count, sizes.output) })
    };
    let shape = [batch, extent(tile_height, rows)?, extent(tile_width, columns)?, filters];
    require_compatible_shape(op.ranked("output")?, "output", &shape)
}
