//! The part of `Microsoft.VisualBasic` that is compiled into the programs which use it, method by method.

use std::sync::OnceLock;

use ferrule_core::{Compilation, FrontEnd, Implementation, MethodId, TypeDefId, TypeFlags};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

pub const SOURCES: [&str; 6] = [
    include_str!("../runtime/Overloads.vb"),
    include_str!("../runtime/Objects.vb"),
    include_str!("../runtime/Helpers.vb"),
    include_str!("../runtime/Dates.vb"),
    include_str!("../runtime/Strings.vb"),
    include_str!("../runtime/Functions.vb"),
];

/// The namespace of the helpers that the binder calls by itself.
pub const SERVICES: &str = "Microsoft.VisualBasic.CompilerServices";

/// The names that `Microsoft.VisualBasic` brings into scope and the embedded runtime lacks.
const LEFT_OUT: &str = "\
    My AppActivate AppWinStyle AudioPlayMode Beep CallByName CallType ChDir ChDrive Collection ComClassAttribute \
    Command CreateObject CTypeDynamic CurDir DateFormat DatePart DateString DateValue DDB DeleteSetting Dir DueDate \
    EOF Erl Err ErrObject ErrorToString FileAttr FileAttribute FileClose FileCopy FileDateTime FileGet FileGetObject \
    FileLen FileOpen FilePut FilePutObject FileSystem FileWidth Financial FirstDayOfWeek FirstWeekOfYear \
    FormatDateTime FreeFile FV GetAllSettings GetAttr GetObject GetSetting Globals HideModuleNameAttribute Input \
    InputBox InputString IPmt IRR IsError Kill LineInput Loc Lock LOF MIRR MkDir MsgBox MsgBoxResult MsgBoxStyle \
    MyGroupCollectionAttribute NPer NPV OpenAccess OpenMode OpenShare Partition Pmt PPmt Print PrintLine PV QBColor \
    Rate Rename Reset RGB RmDir SaveSetting ScriptEngine ScriptEngineBuildVersion ScriptEngineMajorVersion \
    ScriptEngineMinorVersion Seek SetAttr Shell SLN SPC SpcInfo StrConv SYD SystemTypeName TAB TabInfo TimeString \
    TimeValue TriState Unlock VariantType VarType vbAbort vbAbortRetryIgnore vbApplicationModal vbArchive vbArray \
    vbBoolean vbByte vbCancel vbCritical vbCurrency vbDate vbDecimal vbDefaultButton1 vbDefaultButton2 \
    vbDefaultButton3 vbDirectory vbDouble vbEmpty vbExclamation vbFalse vbFirstFourDays vbFirstFullWeek vbFirstJan1 \
    VBFixedArrayAttribute VBFixedStringAttribute vbFriday vbGeneralDate vbGet vbHidden vbHide vbHiragana vbIgnore \
    vbInformation vbInteger vbKatakana vbLet vbLinguisticCasing vbLong vbLongDate vbLongTime vbLowerCase \
    vbMaximizedFocus vbMethod vbMinimizedFocus vbMinimizedNoFocus vbMonday vbMsgBoxHelp vbMsgBoxRight \
    vbMsgBoxRtlReading vbMsgBoxSetForeground vbNarrow vbNo vbNormal vbNormalFocus vbNormalNoFocus vbNull vbObject \
    vbObjectError vbOK vbOKCancel vbOKOnly vbProperCase vbQuestion vbReadOnly vbRetry vbRetryCancel vbSaturday vbSet \
    vbShortDate vbShortTime vbSimplifiedChinese vbSingle VbStrConv vbString vbSunday vbSystem vbSystemModal \
    vbThursday vbTraditionalChinese vbTrue vbTuesday VbTypeName vbUpperCase vbUseDefault vbUserDefinedType \
    vbUseSystem vbUseSystemDayOfWeek vbVariant vbVolume vbWednesday vbWide vbYes vbYesNo vbYesNoCancel WeekdayName \
    Write WriteLine";

pub fn is_left_out(name: &str) -> bool {
    LEFT_OUT.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_embedded(c: &Compilation, def: TypeDefId) -> bool {
    c[def].flags.contains(TypeFlags::ON_DEMAND)
}

/// What the program has used of the runtime.
#[derive(Default)]
pub struct Usage {
    direct: Mutex<Used>,
    closure: OnceLock<Used>,
}

#[derive(Default)]
pub struct Used {
    pub types: FxHashSet<TypeDefId>,
    pub methods: FxHashSet<MethodId>,
}

impl Usage {
    pub fn note_type(&self, c: &Compilation, def: TypeDefId) {
        if is_embedded(c, def) {
            self.direct.lock().types.insert(def);
        }
    }

    pub fn note_method(&self, c: &Compilation, method: MethodId) {
        if is_embedded(c, c[method].owner) {
            self.direct.lock().methods.insert(method);
        }
    }

    /// Everything that must be emitted. Binding a used method shows what it uses in turn.
    pub fn closure(&self, c: &Compilation, front_end: &dyn FrontEnd) -> &Used {
        self.closure.get_or_init(|| {
            let mut used = Used::default();
            loop {
                let found = std::mem::take(&mut *self.direct.lock());
                if found.types.is_empty() && found.methods.is_empty() {
                    return used;
                }
                used.types.extend(found.types);
                for method in found.methods.into_iter().filter(|&method| used.methods.insert(method)) {
                    let def = &c[method];
                    let signature = def.params.iter().chain([&def.ret]).filter_map(|param| c.def_of(param.ty));
                    signature.chain([def.owner]).for_each(|def| self.note_type(c, def));
                    if let Implementation::Source(key) = def.implementation {
                        front_end.bind(c, method, key);
                    }
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sources_are_well_formed() {
        for source in super::SOURCES {
            assert_eq!(ferrule_basic_syntax::parse(source, &Default::default()).err(), None);
        }
    }
}
