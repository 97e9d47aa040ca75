using System.Reflection.Emit;
using static System.Linq.Expressions.ExpressionType;

namespace System.Linq.Expressions
{
    internal sealed partial class Compiler
    {
        private void EmitUnary(UnaryExpression node)
        {
            if (node.NodeType == Quote)
            {
                if (new FreeVariables((LambdaExpression)node.Operand).Free.Count > 0)
                    throw Error.NotSupported("A quoted lambda that uses the variables around it is not supported.");
                EmitConstant(node.Operand, node.Type);
                return;
            }
            if (node.Operand != null) Emit(node.Operand, node.NodeType == Throw ? node.Operand.Type : node.Type);
            switch (node.NodeType)
            {
                case UnaryPlus: break;
                case Throw:
                    il.Emit(node.Operand == null ? OpCodes.Rethrow : OpCodes.Throw);
                    EmitDefault(node.Type);
                    break;
                case ArrayLength:
                    il.Emit(OpCodes.Ldlen);
                    il.Emit(OpCodes.Conv_I4);
                    break;
                case TypeAs:
                    EmitBox(node.Operand.Type);
                    il.Emit(OpCodes.Isinst, node.Type);
                    il.Emit(OpCodes.Unbox_Any, node.Type);
                    break;
                case Negate:
                case NegateChecked: EmitNarrowed(OpCodes.Neg, node.Type, false); break;
                case Not:
                case OnesComplement:
                    if (node.Type == typeof(bool)) EmitNot();
                    else EmitNarrowed(OpCodes.Not, node.Type, false);
                    break;
                default: EmitConversion(node.Operand.Type, node.Type, node.NodeType == ConvertChecked); break;
            }
        }

        private void EmitBox(Type type)
        {
            if (type.IsValueType) il.Emit(OpCodes.Box, type);
        }

        private void EmitNot()
        {
            il.Emit(OpCodes.Ldc_I4_0);
            il.Emit(OpCodes.Ceq);
        }

        private void EmitTypeTest(TypeBinaryExpression node)
        {
            Emit(node.Expression);
            EmitBox(node.Expression.Type);
            il.Emit(OpCodes.Isinst, node.TypeOperand);
            il.Emit(OpCodes.Ldnull);
            il.Emit(OpCodes.Cgt_Un);
        }

        private void EmitConversion(Type from, Type to, bool check)
        {
            if (from == to || to == typeof(void)) return;
            if (!from.IsValueType || !to.IsValueType)
            {
                EmitBox(from);
                il.Emit(OpCodes.Unbox_Any, to);
                return;
            }
            if (to.IsFloat() && from.IsUnsigned()) il.Emit(OpCodes.Conv_R_Un);
            // The instructions are named by size, and widening follows the sign of the source.
            string suffix = "U2 I1 U1 I2 U2 I4 U4 I8 U8 R4 R8".Split(' ')[Type.GetTypeCode(to) - TypeCode.Char];
            if (!check && suffix[1] == '8' && !to.IsFloat() && !from.IsFloat())
                suffix = from.IsUnsigned() ? "U8" : "I8";
            string name = check && !to.IsFloat() ? "Conv_Ovf_" + suffix + (from.IsUnsigned() ? "_Un" : "")
                : "Conv_" + suffix;
            il.Emit((OpCode)typeof(OpCodes).GetField(name).GetValue(null));
        }

        /// Arithmetic is done in at least 32 bits.
        private void EmitNarrowed(OpCode operation, Type type, bool check)
        {
            il.Emit(operation);
            if (type.IsNumeric() && Type.GetTypeCode(type) < TypeCode.Int32) EmitConversion(typeof(int), type, check);
        }

        private void EmitBinary(BinaryExpression node)
        {
            if (node.NodeType == Assign)
            {
                EmitAssign(node.Left, node.Right);
                return;
            }
            Type type = node.Left.Type;
            ExpressionType kind = node.NodeType;
            EmitOperands(null, new[] { node.Left, node.Right });
            if (kind == LeftShift || kind == RightShift)
            {
                il.Emit(OpCodes.Ldc_I4, Type.GetTypeCode(type) >= TypeCode.Int64 ? 63 : 31);
                il.Emit(OpCodes.And);
            }
            bool isChecked = !type.IsFloat()
                && (kind == AddChecked || kind == SubtractChecked || kind == MultiplyChecked);
            EmitNarrowed(Instruction(kind, type.IsUnsigned(), type.IsFloat(), isChecked), node.Type, isChecked);
            if (kind == NotEqual || kind == LessThanOrEqual || kind == GreaterThanOrEqual) EmitNot();
        }

        /// Three comparisons are given as their opposites, which must hold for a NaN.
        private static OpCode Instruction(ExpressionType kind, bool unsigned, bool real, bool check)
        {
            switch (kind)
            {
                case Add:
                case AddChecked: return !check ? OpCodes.Add : unsigned ? OpCodes.Add_Ovf_Un : OpCodes.Add_Ovf;
                case Subtract:
                case SubtractChecked: return !check ? OpCodes.Sub : unsigned ? OpCodes.Sub_Ovf_Un : OpCodes.Sub_Ovf;
                case Multiply:
                case MultiplyChecked: return !check ? OpCodes.Mul : unsigned ? OpCodes.Mul_Ovf_Un : OpCodes.Mul_Ovf;
                case Divide: return unsigned ? OpCodes.Div_Un : OpCodes.Div;
                case Modulo: return unsigned ? OpCodes.Rem_Un : OpCodes.Rem;
                case And: return OpCodes.And;
                case Or: return OpCodes.Or;
                case ExclusiveOr: return OpCodes.Xor;
                case LeftShift: return OpCodes.Shl;
                case RightShift: return unsigned ? OpCodes.Shr_Un : OpCodes.Shr;
                case LessThan: return unsigned ? OpCodes.Clt_Un : OpCodes.Clt;
                case GreaterThan: return unsigned ? OpCodes.Cgt_Un : OpCodes.Cgt;
                case LessThanOrEqual: return unsigned || real ? OpCodes.Cgt_Un : OpCodes.Cgt;
                case GreaterThanOrEqual: return unsigned || real ? OpCodes.Clt_Un : OpCodes.Clt;
                default: return OpCodes.Ceq;
            }
        }
    }
}
