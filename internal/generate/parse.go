package main

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"modernc.org/cc/v4"
)

// openCL stands in for the system's headers, so that the output is the same on every machine.
const openCL = `
#define offsetof(type, member) ((size_t)&((type *)0)->member)
typedef unsigned long size_t, cl_ulong;
typedef unsigned short cl_half;
typedef unsigned cl_uint;
typedef int cl_int;
typedef float cl_float;
typedef double cl_double;
typedef struct { float s[2]; } cl_float2;
typedef struct { double s[2]; } cl_double2;
typedef struct object *cl_context, *cl_command_queue, *cl_mem, *cl_event;
`

const predefined = `
#define CLBLAS_PLAIN_PROTOTYPES
#define CLBLAS_ASSERT(name, condition) typedef int name
int __predefined_declarator;
`

// parse reads the hand-written headers from the include folder.
func parse(include fs.FS) (*API, error) {
	files := fstest.MapFS{"include/CL/cl.h": {Data: []byte(openCL)}}
	for _, name := range []string{"stddef.h", "clBLAS-abi.h", "clBLAS-ptr.h", "clBLAS-ext-ptr.h"} {
		files["include/"+name] = &fstest.MapFile{Data: []byte("\n")}
	}
	for _, name := range []string{"clBLAS.h", "clBLAS-ext.h", "clBLAS-complex.h"} {
		text, err := fs.ReadFile(include, name)
		if err != nil {
			return nil, err
		}
		files["include/"+name] = &fstest.MapFile{Data: text}
	}
	abi, err := cc.NewABI("linux", "amd64")
	if err != nil {
		return nil, err
	}
	paths := []string{"include"}
	config := &cc.Config{ABI: abi, FS: files, FSOnly: true, Header: true, IncludePaths: paths, SysIncludePaths: paths}
	ast, err := cc.Translate(config, []cc.Source{{Name: "<predefined>", Value: predefined}, {Name: "include/clBLAS-ext.h"}})
	if err != nil {
		return nil, err
	}
	return collect(ast)
}

func collect(ast *cc.AST) (*API, error) {
	api := &API{}
	for unit := ast.TranslationUnit; unit != nil; unit = unit.TranslationUnit {
		declaration := unit.ExternalDeclaration.Declaration
		if declaration == nil || declaration.InitDeclaratorList == nil {
			continue
		}
		declarator := declaration.InitDeclaratorList.InitDeclarator.Declarator
		extension := path.Base(declarator.Position().Filename) == "clBLAS-ext.h"
		switch t := declarator.Type().(type) {
		case *cc.EnumType:
			api.Enums = append(api.Enums, Enum{declarator.Name(), extension, constants(t)})
		case *cc.FunctionType:
			f, err := function(declaration.DeclarationSpecifiers, declarator)
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", declarator.Position(), declarator.Name(), err)
			}
			f.Extension = extension
			api.Functions = append(api.Functions, f)
		}
	}
	return api, nil
}

func constants(t *cc.EnumType) (list []Constant) {
	for _, e := range t.Enumerators() {
		list = append(list, Constant{e.Token.SrcStr(), fmt.Sprint(e.Value())})
	}
	return list
}

func function(specifiers *cc.DeclarationSpecifiers, declarator *cc.Declarator) (Function, error) {
	result, err := typeOf(specifiers, declarator)
	if err != nil {
		return Function{}, fmt.Errorf("result: %w", err)
	}
	f := Function{Name: declarator.Name(), Result: result}
	for list := declarator.DirectDeclarator.ParameterTypeList.ParameterList; list != nil; list = list.ParameterList {
		p := list.ParameterDeclaration
		t, err := typeOf(p.DeclarationSpecifiers, p.Declarator)
		switch {
		case err != nil:
			return f, fmt.Errorf("parameter %d: %w", len(f.Params)+1, err)
		case p.Declarator != nil:
			f.Params = append(f.Params, Param{p.Declarator.Name(), t})
		case t.C != "void":
			return f, fmt.Errorf("parameter %d has no name", len(f.Params)+1)
		}
	}
	return f, nil
}

// typeOf looks a type up by its spelling, since typedefs of one C type can mean different things.
func typeOf(specifiers *cc.DeclarationSpecifiers, declarator *cc.Declarator) (Type, error) {
	var words []string
	for _, token := range cc.NodeTokens(specifiers) {
		words = append(words, token.SrcStr())
	}
	if declarator != nil {
		for pointer := declarator.Pointer; pointer != nil; pointer = pointer.Pointer {
			words = append(words, "*")
		}
	}
	return lookUp(strings.Join(words, " "))
}
