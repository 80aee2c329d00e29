// Runs a compiled expression.

#include "io/archetype/expression/expression.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

double truth_of(bool holds) { return holds ? 1 : 0; }

/// Whether `rounded` is a fraction, and is what a float makes of `exact`.
bool is_float_of(double exact, double rounded) {
    return std::abs(exact) < 0x1p24 && rounded != std::floor(rounded) &&
           rounded == static_cast<double>(static_cast<float>(exact));
}

double combine(Program::Operation operation, double left, double right) {
    using enum Program::Operation;
    const bool are_equal = left == right || is_float_of(left, right) || is_float_of(right, left);
    switch (operation) {
    case add: return left + right;
    case subtract: return left - right;
    case multiply: return left * right;
    case divide: return left / right;
    case least: return std::min(left, right);
    case greatest: return std::max(left, right);
    case less: return truth_of(left < right && !are_equal);
    case less_or_equal: return truth_of(left < right || are_equal);
    case greater: return truth_of(left > right && !are_equal);
    case greater_or_equal: return truth_of(left > right || are_equal);
    case equal: return truth_of(are_equal);
    default: return truth_of(!are_equal);
    }
}

bool needs_target(const Program& program) {
    return std::any_of(program.operands.begin(), program.operands.end(),
                       [](const NamedInput& operand) { return operand.source->takes_target; });
}

class CompiledExpression final : public InputSource {
public:
    explicit CompiledExpression(Program program)
        : InputSource(needs_target(program), program.is_boolean), program_(std::move(program)) {}

    Result<void> setup(TaskSetup& setup) const override {
        for (const NamedInput& operand : program_.operands) {
            if (auto ready = operand.setup(setup, true); !ready) {
                return from_origin(ready.error(), program_.origin);
            }
        }
        return {};
    }

    double read(void* context, Target target) const override {
        using Operation = Program::Operation;
        std::array<double, Program::stack_size> stack; // Each is written before it is read.
        std::size_t size = 0;
        for (std::size_t next = 0; next < program_.instructions.size();) {
            const auto& [operation, index, constant] = program_.instructions[next++];
            switch (operation) {
            case Operation::constant: stack[size++] = constant; break;
            case Operation::operand:
                stack[size++] = program_.operands[index].source->read(context, target);
                break;
            case Operation::negate: stack[size - 1] = -stack[size - 1]; break;
            case Operation::invert: stack[size - 1] = truth_of(stack[size - 1] == 0); break;
            case Operation::absolute: stack[size - 1] = std::abs(stack[size - 1]); break;
            case Operation::floor: stack[size - 1] = std::floor(stack[size - 1]); break;
            case Operation::and_then:
            case Operation::or_else:
                if ((stack[size - 1] != 0) == (operation == Operation::or_else)) {
                    next = index;
                } else {
                    --size;
                }
                break;
            case Operation::select:
                size -= 2;
                stack[size - 1] = stack[size - 1] != 0 ? stack[size] : stack[size + 1];
                break;
            default:
                --size;
                stack[size - 1] = combine(operation, stack[size - 1], stack[size]);
                break;
            }
        }
        // The sign of a NaN differs between processors.
        return std::isnan(stack[0]) ? std::numeric_limits<double>::quiet_NaN() : stack[0];
    }

private:
    Program program_;
};

} // namespace

AgentInput input_from(std::string name, Program program) {
    return AgentInput(
        {std::move(name), std::make_shared<const CompiledExpression>(std::move(program))});
}

} // namespace wits::detail
