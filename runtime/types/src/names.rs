//! Names for messages, traces and reflection. Naming never loads anything and never fails.

use ferrule_metadata::{Module, TypeSig, qualified_name};

use crate::{MethodId, TypeId, TypeKind, TypeSystem};

/// Instantiations share their parts, so a name can be vastly longer than the type is deep. It is cut off here.
const MAX_NAME: usize = 1 << 16;

impl TypeSystem {
    /// The simple name of a definition, an instantiation of one, or a generic parameter. Other types have none.
    pub fn name(&self, ty: TypeId) -> &str {
        let name = self.type_row(ty).map(|row| row.name()).or_else(|| self.parameter_row(ty).map(|row| row.name()));
        name.and_then(Result::ok).unwrap_or_default()
    }

    /// The namespace in the type's own row, which is empty for a nested type.
    pub fn namespace(&self, ty: TypeId) -> &str {
        self.type_row(ty).and_then(|row| row.namespace().ok()).unwrap_or_default()
    }

    /// The name of the type's definition, such as ``System.Collections.Generic.List`1+Enumerator``.
    pub fn full_name(&self, ty: TypeId) -> String {
        if self.type_row(ty).is_none() {
            return self.type_name(ty);
        }
        let mut levels: Vec<_> =
            self.with_enclosing(ty).map(|ty| qualified_name(self.namespace(ty), self.name(ty))).collect();
        levels.reverse();
        levels.join("+")
    }

    /// The type as `Type.ToString` writes it, such as ``System.Nullable`1[System.Int32][]``.
    pub fn type_name(&self, ty: TypeId) -> String {
        let mut text = String::new();
        self.write_type(&mut text, ty);
        text
    }

    fn write_type(&self, text: &mut String, ty: TypeId) {
        if text.len() > MAX_NAME {
            return;
        }
        if let Some(element) = self.element_type(ty) {
            self.write_type(text, element);
        }
        match self.kind(ty) {
            TypeKind::Vector(_) => text.push_str("[]"),
            TypeKind::Array { rank, .. } => text.push_str(&dimensions(*rank)),
            TypeKind::Pointer(_) => text.push('*'),
            TypeKind::ByRef(_) => text.push('&'),
            TypeKind::Parameter { .. } => text.push_str(self.name(ty)),
            TypeKind::FunctionPointer(signature) => {
                self.write_type(text, signature.result);
                self.write_list(text, '(', &signature.parameters, ')');
            }
            TypeKind::Definition { .. } | TypeKind::Instance { .. } => {
                text.push_str(&self.full_name(ty));
                if let arguments @ [_, ..] = self.type_arguments(ty) {
                    self.write_list(text, '[', arguments, ']');
                }
            }
        }
    }

    fn write_list(&self, text: &mut String, open: char, types: &[TypeId], close: char) {
        text.push(open);
        for (index, &ty) in types.iter().enumerate() {
            if index > 0 {
                text.push(',');
            }
            self.write_type(text, ty);
        }
        text.push(close);
    }

    /// The method as a stack trace shows it, such as `Shop.Cart.Add[T](T item, Int32 count)`.
    pub fn method_display(&self, method: MethodId) -> String {
        let method = self.typical_method(method);
        let (owner, scope) = (self.method_owner(method), self.scope(method));
        let mut text = format!("{}.{}", self.full_name(owner).replace('+', "."), self.method_name(method));
        if !scope.method_arguments.is_empty() {
            self.write_list(&mut text, '[', scope.method_arguments, ']');
        }
        let parameter_name = |prefix: &str, index: u32| {
            let parameters = if prefix == "!" { scope.type_arguments } else { scope.method_arguments };
            parameters.get(index as usize).map_or("?", |&ty| self.name(ty)).to_owned()
        };
        let mut parameters = Vec::new();
        if let Some(row) = self.method_def(method) {
            for (sequence, sig) in (1..).zip(row.sig().map(|sig| sig.params).unwrap_or_default()) {
                let name = row
                    .params()
                    .find(|param| u32::from(param.sequence()) == sequence)
                    .and_then(|param| param.name().ok());
                let ty = spell(row.module(), &sig, &parameter_name);
                parameters.push(name.map_or(ty.clone(), |name| format!("{ty} {name}")));
            }
        }
        format!("{text}({})", parameters.join(", "))
    }
}

fn dimensions(rank: u32) -> String {
    if rank == 1 { "[*]".to_owned() } else { format!("[{}]", ",".repeat(rank.clamp(1, 32) as usize - 1)) }
}

/// The simple name of the type in a signature. `parameter` spells `!0` and `!!0`, given the prefix and the number.
pub(crate) fn spell(module: &Module, sig: &TypeSig, parameter: &dyn Fn(&str, u32) -> String) -> String {
    let inner = |sig| spell(module, sig, parameter);
    match sig {
        TypeSig::Primitive(primitive) => primitive.name().to_owned(),
        TypeSig::Class(ty) | TypeSig::ValueType(ty) | TypeSig::GenericInst { generic: ty, .. } => {
            module.type_name(*ty).map_or("?", |(_, name)| name).to_owned()
        }
        TypeSig::Var(index) => parameter("!", *index),
        TypeSig::MVar(index) => parameter("!!", *index),
        TypeSig::Ptr(target) => inner(target) + "*",
        TypeSig::ByRef(target) => inner(target) + "&",
        TypeSig::SzArray(element) => inner(element) + "[]",
        TypeSig::Array(element, shape) => inner(element) + &dimensions(shape.rank),
        TypeSig::FnPtr(_) => "IntPtr".to_owned(),
        TypeSig::Modified { inner: sig, .. } | TypeSig::Pinned(sig) => inner(sig),
    }
}
