//! Runs of rows: whole tables, owned lists, and searches by key or name.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use crate::{ExportedType, ExportedTypeId, Implementation, Module, RowId, Table, TypeDef, TypeDefId};

/// How far a search looks for the end of a run, row by row.
const SHORT_RUN: usize = 8;

/// Up to so many types within one are searched in turn, which is cheaper than building an index.
const FEW_NESTED: usize = 64;

/// The rows of a table in another order.
type LazyOrder = OnceLock<Box<[u32]>>;

/// Search orders that the file does not provide, each built on first use.
#[derive(Default)]
pub(crate) struct Indices {
    /// For each table, its rows ordered by the owner's column.
    by_owner: OnceLock<Box<[LazyOrder; Table::LIMIT]>>,
    by_enclosing: LazyOrder,
    type_names: OnceLock<NameIndex>,
    exported_names: OnceLock<NameIndex>,
    /// By enclosing type and name.
    nested_names: OnceLock<NameIndex>,
}

/// The hash of a name in the high half and its row in the low half, sorted.
struct NameIndex(Box<[u64]>);

impl NameIndex {
    fn new(names: impl Iterator<Item = (impl Hash, u32)>) -> Self {
        let mut entries: Box<[u64]> = names.map(|(name, row)| Self::key(name) << 32 | u64::from(row)).collect();
        entries.sort_unstable();
        Self(entries)
    }

    fn key(name: impl Hash) -> u64 {
        FxBuildHasher.hash_one(name) & 0xFFFF_FFFF
    }

    fn candidates<'a, I: RowId>(&'a self, module: &'a Module, key: u64) -> impl Iterator<Item = I::Cursor<'a>> {
        let from = &self.0[self.0.partition_point(|entry| entry >> 32 < key)..];
        from.iter()
            .take_while(move |&entry| entry >> 32 == key)
            .filter_map(|&entry| I::from_row(entry as u32)?.cursor(module))
    }
}

/// An iterator over some rows of one table.
#[derive(Clone)]
pub struct Rows<'a, I> {
    module: &'a Module,
    positions: Range<u32>,
    order: Order<'a>,
    id: PhantomData<I>,
}

/// How a position, counted from 1, becomes a row.
#[derive(Clone, Copy)]
enum Order<'a> {
    Direct,
    Pointers(Table),
    Index(&'a [u32]),
}

impl Order<'_> {
    #[inline]
    fn row(self, module: &Module, position: u32) -> u32 {
        match self {
            Order::Direct => position,
            Order::Pointers(table) => module.cell(table, position, 0),
            Order::Index(rows) => rows[position as usize - 1],
        }
    }
}

impl<'a, I: RowId> Rows<'a, I> {
    /// How many rows are left.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether no rows are left.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    pub(crate) fn none(module: &'a Module) -> Self {
        Rows { module, positions: 0..0, order: Order::Direct, id: PhantomData }
    }
}

impl<'a, I: RowId> Iterator for Rows<'a, I> {
    type Item = I::Cursor<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (module, order) = (self.module, self.order);
        self.positions.find_map(|position| I::from_row(order.row(module, position))?.cursor(module))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (if matches!(self.order, Order::Pointers(_)) { 0 } else { self.len() }, Some(self.len()))
    }
}

/// The first position in `range` for which `before` is false.
#[inline]
fn partition_point(mut range: Range<u32>, before: impl Fn(u32) -> bool) -> u32 {
    while range.start < range.end {
        let middle = range.start + (range.end - range.start) / 2;
        if before(middle) { range.start = middle + 1 } else { range.end = middle }
    }
    range.start
}

impl Module {
    /// All rows of a table, as in `module.rows::<TypeDefId>()`.
    pub fn rows<I: RowId>(&self) -> Rows<'_, I> {
        Rows { module: self, positions: 1..self.row_count(I::TABLE) + 1, order: Order::Direct, id: PhantomData }
    }

    /// The top-level type with this name.
    pub fn find_type(&self, namespace: &str, name: &str) -> Option<TypeDef<'_>> {
        let index = self.indices.type_names.get_or_init(|| {
            let top_level = self.rows::<TypeDefId>().filter(|ty| !ty.flags().is_nested());
            NameIndex::new(top_level.filter_map(|ty| Some((ty.name().ok()?, ty.id().row()))))
        });
        index
            .candidates::<TypeDefId>(self, NameIndex::key(name))
            .find(|ty| ty.name() == Ok(name) && ty.namespace() == Ok(namespace))
    }

    /// The top-level exported or forwarded type with this name.
    pub fn find_exported_type(&self, namespace: &str, name: &str) -> Option<ExportedType<'_>> {
        let index = self.indices.exported_names.get_or_init(|| {
            let rows = self.rows::<ExportedTypeId>();
            let top_level = rows.filter(|ty| !matches!(ty.implementation(), Ok(Implementation::ExportedType(_))));
            NameIndex::new(top_level.filter_map(|ty| Some((ty.name().ok()?, ty.id().row()))))
        });
        index
            .candidates::<ExportedTypeId>(self, NameIndex::key(name))
            .find(|ty| ty.name() == Ok(name) && ty.namespace() == Ok(namespace))
    }

    pub(crate) fn find_nested<'a>(&'a self, enclosing: TypeDef<'a>, name: &str) -> Option<TypeDef<'a>> {
        if self.nested_in(enclosing.id()).len() <= FEW_NESTED {
            return enclosing.nested_types().find(|ty| ty.name() == Ok(name));
        }
        let identity = |ty: TypeDef<'a>| Some((ty.enclosing_type().ok()??.id(), ty.name().ok()?));
        let index = self.indices.nested_names.get_or_init(|| {
            NameIndex::new(self.rows::<TypeDefId>().filter_map(|ty| Some((identity(ty)?, ty.id().row()))))
        });
        let wanted = (enclosing.id(), name);
        index.candidates::<TypeDefId>(self, NameIndex::key(wanted)).find(|&ty| identity(ty) == Some(wanted))
    }

    /// The rows whose owner's column (the sort column, or else the first) holds `key`.
    pub(crate) fn owned_by<I: RowId>(&self, key: u32) -> Rows<'_, I> {
        let table = I::TABLE;
        let column = table.sort_column().unwrap_or(0);
        if self.row_count(table) < 2 || (table.sort_column().is_some() && self.is_marked_sorted(table)) {
            return self.equal_range(Order::Direct, column, key);
        }
        let orders = self.indices.by_owner.get_or_init(|| Box::new([const { OnceLock::new() }; Table::LIMIT]));
        self.equal_range(Order::Index(orders[table as usize].get_or_init(|| self.order_by(table, column))), column, key)
    }

    pub(crate) fn nested_in(&self, enclosing: TypeDefId) -> Rows<'_, crate::NestedClassId> {
        let order = self.indices.by_enclosing.get_or_init(|| {
            // Only the first row for a type counts, or a damaged file could nest types in ever more ways.
            let (nested, rows) = (self.column(Table::NestedClass, 0), self.order_by(Table::NestedClass, 1));
            let first = |row| self.owned_by::<crate::NestedClassId>(nested(row)).next().map(|first| first.id().row());
            rows.into_iter().filter(|&row| first(row) == Some(row)).collect()
        });
        self.equal_range(Order::Index(order), 1, enclosing.row())
    }

    fn order_by(&self, table: Table, column: usize) -> Box<[u32]> {
        let mut rows: Box<[u32]> = (1..=self.row_count(table)).collect();
        rows.sort_by_key(|&row| self.cell(table, row, column));
        rows
    }

    fn equal_range<'a, I: RowId>(&'a self, order: Order<'a>, column: usize, key: u32) -> Rows<'a, I> {
        let limit = 1 + if let Order::Index(rows) = order { rows.len() as u32 } else { self.row_count(I::TABLE) };
        let keys = self.column(I::TABLE, column);
        let key_at = |position| keys(order.row(self, position));
        let start = partition_point(1..limit, |position| key_at(position) < key);
        // Runs are nearly always short, and a long one must not cost its length each time that it is asked for.
        let end = (start..limit).take(SHORT_RUN).find(|&position| key_at(position) != key);
        let end = end.unwrap_or_else(|| partition_point(start..limit, |position| key_at(position) <= key));
        Rows { module: self, positions: start..end, order, id: PhantomData }
    }

    fn pointers_to(&self, table: Table) -> Option<Table> {
        table.pointer_table().filter(|&pointers| self.row_count(pointers) > 0)
    }

    pub(crate) fn list_length(&self, table: Table) -> u32 {
        self.row_count(self.pointers_to(table).unwrap_or(table))
    }

    /// The run of `I` rows that `owner` owns, cut to the table's length.
    pub(crate) fn list<I: RowId, O: RowId>(&self, owner: O) -> Rows<'_, I> {
        let column = list_column(O::TABLE, I::TABLE);
        let limit = self.list_length(I::TABLE) + 1;
        let start_of = |row| self.cell(O::TABLE, row, column).clamp(1, limit);
        let end = if owner.row() < self.row_count(O::TABLE) { start_of(owner.row() + 1) } else { limit };
        let order = self.pointers_to(I::TABLE).map_or(Order::Direct, Order::Pointers);
        Rows { module: self, positions: start_of(owner.row())..end, order, id: PhantomData }
    }

    /// The row of table `O` whose run holds `member`.
    pub(crate) fn list_owner<O: RowId, I: RowId>(&self, member: I) -> crate::Result<O::Cursor<'_>> {
        let column = list_column(O::TABLE, I::TABLE);
        let position = match self.pointers_to(I::TABLE) {
            Some(pointers) => (1..=self.row_count(pointers)).find(|&row| self.cell(pointers, row, 0) == member.row()),
            None => Some(member.row()),
        };
        let owner = position.and_then(|position| {
            let starts = self.column(O::TABLE, column);
            let after = partition_point(1..self.row_count(O::TABLE) + 1, |row| starts(row) <= position);
            O::from_row(after - 1)?.cursor(self)
        });
        owner.ok_or_else(|| crate::Error::at(crate::Place::Row(I::TABLE, member.row()), "the row has no owner"))
    }
}

#[inline]
fn list_column(owner: Table, member: Table) -> usize {
    let column = owner.columns().iter().position(|&kind| kind == crate::ColumnKind::List(member));
    column.expect("the schema gives the owner a list of these rows")
}
