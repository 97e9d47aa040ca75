//| assembly    | $Name
//| System.Core | Add
//| System.Core | AddChecked
//| System.Core | Subtract
//| System.Core | SubtractChecked
//| System.Core | Multiply
//| System.Core | MultiplyChecked
//| System.Core | Divide
//| System.Core | Modulo
//| System.Core | Power
//| System.Core | And
//| System.Core | Or
//| System.Core | ExclusiveOr
//| System.Core | LeftShift
//| System.Core | RightShift
//| System.Core | AndAlso
//| System.Core | OrElse
//| System.Core | AddAssign
//| System.Core | SubtractAssign
//| System.Core | MultiplyAssign
//| System.Core | DivideAssign
//| System.Core | ModuloAssign
//| System.Core | AndAssign
//| System.Core | OrAssign

namespace System.Linq.Expressions
{
    public abstract partial class Expression
    {
        public static BinaryExpression $Name(Expression left, Expression right) => $Name(left, right, null);
        public static BinaryExpression $Name(Expression left, Expression right, Reflection.MethodInfo method) =>
            MakeBinary(ExpressionType.$Name, left, right, true, method);
    }
}
