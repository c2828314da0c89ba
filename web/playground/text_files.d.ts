declare module "*.def" {
  const text: string;
  export default text;
}
