//===- BuildLayouts.cpp - Kernels and regions of the syntax tree ----------===//

#include "Parse/Script/AstBuilder.h"

using namespace tb;

ast::Kernel AstBuilder::kernel(Syntax::KernelContext *Rule) {
  ast::Kernel Kernel{{name(Rule->name()), namedList(Rule->kernelParameter()),
                      block(Rule->block())}};
  for (Syntax::KernelParameterContext *Parameter : Rule->kernelParameter())
    Kernel.IsConst.push_back(Parameter->CONST() != nullptr);
  return Kernel;
}

ast::Region AstBuilder::region(Syntax::RegionContext *Rule) {
  return {name(Rule->name()), expression(Rule->expression()),
          block(Rule->block())};
}

AstBuilder::StmtNode AstBuilder::layout(Syntax::LayoutContext *Rule) {
  if (auto *R = dynamic_cast<Syntax::KernelContext *>(Rule))
    return kernel(R);
  if (auto *R = dynamic_cast<Syntax::SocketsContext *>(Rule))
    return ast::Sockets{R->OUT() != nullptr, namedList(R->socket())};
  if (auto *R = dynamic_cast<Syntax::RegionContext *>(Rule))
    return region(R);
  if (auto *R = dynamic_cast<Syntax::GeovarContext *>(Rule))
    return ast::Geovar{name(R->name()), expression(R->value),
                       expression(R->tiles)};
  if (auto *R = dynamic_cast<Syntax::CodeContext *>(Rule))
    return ast::Code{expression(R->expression()), settings(R->settings())};
  if (auto *R = dynamic_cast<Syntax::PaintContext *>(Rule))
    return ast::Paint{expression(R->from),
                      expression(R->into),
                      expressions(R->target()->expression()),
                      R->WRAP() != nullptr,
                      expression(R->tiles),
                      settings(R->settings())};
  if (auto *R = dynamic_cast<Syntax::EndPointContext *>(Rule))
    return ast::Terminal{name(R->declared), expression(R->value),
                         expression(R->tiles), name(R->label)};
  if (auto *R = dynamic_cast<Syntax::TransportContext *>(Rule))
    return ast::Transport{expression(R->from), expression(R->into),
                          settings(R->settings())};
  auto &R = dynamic_cast<Syntax::RunContext &>(*Rule);
  return ast::Run{expression(R.tiles), expression(R.grid),
                  settings(R.settings())};
}
