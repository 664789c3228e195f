package main

import "github.com/spf13/cobra"

const legacyName = "clBLAS-client"

func newLegacyCommand() *cobra.Command { return newRootCommand() }
